//! The words by which the formats name the parts of a plan. All are in lower case.

use crate::text::{has_phrase, words};

/// What a heading or a label introduces.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Goal,
    Steps,
    /// Statements that must be true at the end. They are judged.
    Criteria,
    /// A description of tests. It counts as a check, and is not judged.
    Tests,
    /// Lists that are neither work nor checks.
    Aside,
}

/// The first entry that fits a title gives its role, so "Test plan" is about tests and "Non-goals" is no goal.
#[rustfmt::skip]
const ROLES: &[(Role, &[&str])] = &[
    (Role::Aside, &[
        "non goals", "non goal", "out of scope", "not in scope", "open questions", "risks", "references", "sources",
        "alternatives", "alternative", "future", "deferred", "prerequisites", "decision log", "rollback",
    ]),
    (Role::Criteria, &[
        "acceptance", "success criteria", "exit criteria", "completion criteria", "done criteria", "done when",
        "definition of done", "verification criteria", "validation criteria", "验收", "驗收", "完成标准", "完了条件",
        "受け入れ", "aceite", "aceitação", "aceptación", "akzeptanzkriterien",
    ]),
    (Role::Tests, &[
        "verification", "verifications", "verify", "validation", "validate", "testing", "test", "tests", "qa", "checks",
        "success metrics", "quality gates", "gate", "gates", "expected", "dod", "smoke", "验证", "驗證", "测试", "測試",
        "検証", "テスト", "검증", "테스트", "verificação", "validação", "testes", "verificación", "validación", "pruebas",
        "verifikation", "vérification", "weryfikacja", "testy", "проверка", "тесты", "тестирование",
    ]),
    (Role::Goal, &[
        "goal", "goals", "objective", "objectives", "purpose", "overview", "summary", "context", "problem", "problems",
        "background", "motivation", "why", "intent", "aim", "mission", "tl dr", "tldr", "description", "outcome",
        "introduction", "rationale", "vision", "root cause", "current state", "scope", "目标", "目標", "目的", "背景",
        "概述", "概要", "목표", "배경", "objetivo", "objetivos", "contexto", "resumo", "resumen", "ziel", "ziele",
        "kontext", "objectif", "contexte", "cel", "цель", "контекст",
    ]),
    (Role::Steps, &[
        "steps", "tasks", "todo", "todos", "to do", "to dos", "implementation", "plan", "work", "changes", "phases",
        "milestones", "approach", "solution", "fix", "fixes", "checklist", "execution", "deliverables", "workstreams",
        "action items", "files to", "units", "slices", "stages", "sequence", "步骤", "步驟", "任务", "任務", "实施", "实现",
        "實作", "方案", "改动", "手順", "実装", "タスク", "구현", "작업", "passos", "etapas", "tarefas", "implementação",
        "pasos", "tareas", "implementación", "schritte", "aufgaben", "umsetzung", "étapes", "tâches", "kroki", "zadania",
        "шаги", "задачи", "реализация",
    ]),
];

/// What stands before a step's number, with its name in messages. Where a plan uses several, the earliest of this
/// list are its steps: a task may lie in a phase and hold steps of its own.
#[rustfmt::skip]
pub(super) const STEP_NOUNS: &[(&str, &[&str])] = &[
    ("Unit", &["implementation unit", "units", "unit", "u"]),
    ("Task", &["tasks", "task", "t", "任务", "任務", "タスク", "tarefa", "tarea", "aufgabe", "tâche", "zadanie", "задача"]),
    ("Phase", &["phases", "phase", "阶段", "階段", "フェーズ", "fase", "faza", "фаза", "этап"]),
    ("Milestone", &["milestones", "milestone"]),
    ("Step", &[
        "steps", "step", "stage", "slice", "workstream", "change", "fix", "pr", "commit", "batch", "wave", "sprint",
        "步骤", "步驟", "ステップ", "passo", "paso", "etapa", "schritt", "étape", "krok", "шаг",
    ]),
];

pub(super) const DEPENDENCY_LABELS: &[&str] = &["dependencies", "dependency", "depends on", "blocked by"];

/// In a step, any of these shows that the work gets checked.
#[rustfmt::skip]
pub(super) const CHECKING_WORDS: &[&str] = &[
    "test", "tests", "tested", "testing", "verify", "verifies", "verified", "verification", "validate", "confirm",
    "assert", "asserts", "expect", "expected", "pytest", "vitest", "jest", "rspec", "typecheck", "tsc", "lint", "smoke",
    "passes", "e2e", "acceptance",
];

/// Beside a command, these say what its output should be, so someone reads it.
#[rustfmt::skip]
pub(super) const EXPECTING_WORDS: &[&str] = &[
    "expect", "expects", "expected", "should", "shows", "prints", "returns", "outputs", "must", "confirm", "inspect",
];

/// A file with one of these in its name or title is about the work, and has no need of steps.
#[rustfmt::skip]
pub(super) const OTHER_DOCUMENTS: &[&str] = &[
    "design", "spec", "specification", "prd", "requirements", "research", "brainstorm", "notes", "review", "report",
    "summary", "analysis", "audit", "findings", "retrospective", "handoff", "architecture", "adr", "rfc", "proposal",
    "guide", "roadmap", "overview", "results", "status", "log", "strategy", "note", "ledger", "validation", "verification",
    "supplement",
];

/// Files of these names explain a folder or a project.
pub(super) const GUIDE_NAMES: &[&str] = &["readme", "index", "contributing", "changelog", "agents", "claude", "skill"];

/// A longer title is a sentence that happens to use one of the words.
const MOST_TITLE_WORDS: usize = 6;

/// `title` is in lower case. A remark after a colon, dash or parenthesis does not count.
pub(super) fn role(title: &str) -> Option<Role> {
    let title = title.split([':', '：', '(', '（', '—']).next().unwrap_or(title);
    if words(title).nth(MOST_TITLE_WORDS).is_some() {
        return None;
    }
    // Scripts from Thai upward put no spaces between words.
    let is_unspaced = |name: &str| name.starts_with(|c| c >= '\u{0e00}');
    let fits = |names: &[&str]| {
        has_phrase(title, names)
            || !title.is_ascii() && names.iter().any(|name| is_unspaced(name) && title.contains(name))
    };
    ROLES.iter().find(|(_, names)| fits(names)).map(|(role, _)| *role)
}
