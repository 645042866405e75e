//! The words of a GSD project in the languages that people write it in. Nothing else here knows a language.

use super::model::State;
use crate::text;

/// Letter case is ignored for ASCII only, so other alphabets have both spellings.
pub(super) const PHASE: [&str; 14] = [
    "phase",
    "fase",
    "faza",
    "faz",
    "fáze",
    "giai đoạn",
    "Фаза",
    "фаза",
    "Этап",
    "этап",
    "阶段",
    "階段",
    "フェーズ",
    "단계",
];
const PHASES: [&str; 6] = ["phases", "fases", "fasi", "phasen", "Фазы", "фазы"];
pub(super) const STATUS: [&str; 11] =
    ["status", "estado", "situação", "statut", "stato", "durum", "Статус", "状态", "狀態", "ステータス", "상태"];
pub(super) const REQUIREMENTS: [&str; 11] = [
    "requirements",
    "requirement",
    "requisitos",
    "requisiti",
    "exigences",
    "anforderungen",
    "Требования",
    "需求",
    "需求映射",
    "要件",
    "요구사항",
];
pub(super) const CURRENT_PHASE: [&str; 9] = [
    "current phase",
    "active phase",
    "fase atual",
    "fase actual",
    "phase actuelle",
    "aktuelle phase",
    "Текущая фаза",
    "当前阶段",
    "目前階段",
];
/// The word between the two numbers of `2 of 4`.
pub(super) const OF: [&str; 7] = ["of", "de", "di", "von", "van", "sur", "из"];
/// Parts of headings, in lower case.
pub(super) const CURRENT_POSITION: [&str; 7] = [
    "current position",
    "posição atual",
    "posición actual",
    "position actuelle",
    "aktuelle position",
    "当前位置",
    "目前位置",
];
pub(super) const TRACEABILITY: [&str; 15] = [
    "traceability",
    "rastreabilidade",
    "trazabilidad",
    "traçabilité",
    "tracciabilità",
    "verfolgbarkeit",
    "izlenebilirlik",
    "трассир",
    "отслежива",
    "追溯",
    "追踪",
    "追蹤",
    "跟踪",
    "トレーサビリティ",
    "추적",
];

/// What a verification calls a requirement that is delivered, in lower case.
pub(super) const SATISFIED: [&str; 16] = [
    "satisfied",
    "verified",
    "pass",
    "passed",
    "met",
    "complete",
    "completed",
    "done",
    "satisfeito",
    "atendido",
    "satisfecho",
    "cumplido",
    "satisfait",
    "erfüllt",
    "满足",
    "已满足",
];

/// One language's statuses, in lower case.
struct Statuses {
    /// What a fix writes.
    complete: &'static str,
    done: &'static [&'static str],
    open: &'static [&'static str],
    parked: &'static [&'static str],
}

/// English is in the dialect's own table.
const STATUSES: [Statuses; 10] = [
    Statuses {
        complete: "Concluído",
        done: &["concluído", "concluido", "concluída", "concluida", "completo", "completa", "feito", "entregue"],
        open: &["pendente", "em andamento", "em progresso", "não iniciado", "não iniciada", "planejado", "bloqueado"],
        parked: &["adiado", "cancelado", "fora de escopo"],
    },
    Statuses {
        complete: "Completado",
        done: &["completado", "completada", "hecho", "terminado", "verificado", "validado"],
        open: &["pendiente", "en progreso", "en curso", "no iniciado", "no iniciada", "sin iniciar", "planificado"],
        parked: &["diferido", "aplazado", "descartado"],
    },
    Statuses {
        complete: "Terminé",
        done: &["terminé", "terminée", "complet", "complété", "fait", "livré", "validé"],
        open: &["en attente", "en cours", "à faire", "non commencé", "non démarré", "planifié", "bloqué"],
        parked: &["reporté", "annulé", "abandonné"],
    },
    Statuses {
        complete: "Abgeschlossen",
        done: &["abgeschlossen", "erledigt", "fertig", "umgesetzt"],
        open: &["ausstehend", "offen", "in arbeit", "geplant", "nicht begonnen", "nicht gestartet", "blockiert"],
        parked: &["verschoben", "zurückgestellt", "gestrichen"],
    },
    Statuses {
        complete: "Completato",
        done: &["completato", "completata", "fatto"],
        open: &["in attesa", "in corso", "da fare", "non iniziato"],
        parked: &["rinviato", "annullato"],
    },
    Statuses {
        complete: "Выполнено",
        done: &["выполнено", "готово", "завершено", "завершена"],
        open: &["ожидает", "в работе", "в процессе", "не начато", "не начата", "запланировано"],
        parked: &["отложено", "отменено"],
    },
    Statuses {
        complete: "已完成",
        done: &["已完成", "完成", "已验证", "已驗證", "已实现", "已交付"],
        open: &[
            "待处理",
            "待完成",
            "待开始",
            "待实现",
            "待开发",
            "待办",
            "待定",
            "未开始",
            "未完成",
            "进行中",
            "已规划",
        ],
        parked: &["已推迟", "已延期", "延期", "已取消"],
    },
    Statuses {
        complete: "已完成", done: &[], open: &["待處理", "待開始", "未開始", "進行中"], parked: &["已延後"]
    },
    Statuses {
        complete: "完了", done: &["完了"], open: &["未着手", "未完了", "対応中"], parked: &["中止"]
    },
    Statuses {
        complete: "완료",
        done: &["완료"],
        open: &["대기", "대기 중", "진행 중", "진행중", "미시작"],
        parked: &["취소"],
    },
];

/// What a status means in a language other than English, and that language's word for "Complete".
pub(super) fn status(words: &str) -> Option<(State, &'static str)> {
    let words = words.to_lowercase();
    STATUSES.iter().find_map(|language| {
        let lists = [(language.done, State::Done), (language.open, State::Open), (language.parked, State::Parked)];
        let (_, state) = lists.into_iter().find(|(list, _)| list.contains(&words.as_str()))?;
        Some((state, language.complete))
    })
}

/// What follows a leading "Phase".
pub(super) fn after_singular(text: &str) -> Option<&str> {
    PHASE.iter().find_map(|word| text::after_word(text, word))
}

/// What follows a leading "Phases".
pub(super) fn after_plural(text: &str) -> Option<&str> {
    PHASES.iter().find_map(|word| text::after_word(text, word))
}

/// Whether a heading holds one of these parts.
pub(super) fn mentions(title: &str, parts: &[&str]) -> bool {
    let title = title.to_lowercase();
    parts.iter().any(|part| text::mentions(&title, part))
}
