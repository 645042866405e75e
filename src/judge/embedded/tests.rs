use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{criterion, phase};
use crate::judge::{Advice, Judgment};

fn advice(judgment: Judgment) -> Option<Advice> {
    match judgment {
        Judgment::Firm(advice) | Judgment::Doubtful(advice) => Some(advice),
        Judgment::Fine | Judgment::NotJudged => None,
    }
}

#[track_caller]
fn assert_all(texts: &[&str], holds: impl Fn(&str) -> bool) {
    let wrong: Vec<_> = texts.iter().filter(|text| !holds(text)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn plainly_vague_criteria_are_firm() {
    let texts =
        ["The kiln behaves sensibly", "Glaze recipes are easy to follow", "Potters are happy", "Better firings", "TBD"];
    assert_all(&texts, |text| matches!(criterion(text), Judgment::Firm(_)));
}

#[test]
fn testable_criteria_are_fine() {
    let texts = [
        "A booking for a full kiln is refused with 409",
        "Cooling takes at most 14 hours",
        "Open the shelf map and tap a pot; its owner is shown",
        "`make kiln-check`",
        "**Excellent robustness**: a cut firing log is refused",
        "Firing curve is correctly capped at 1240 °C",
        "Kiln log | 1 row a minute | `wc -l kiln.csv`",
    ];
    assert_all(&texts, |text| criterion(text) == Judgment::Fine);
}

#[test]
fn a_command_or_a_measure_keeps_a_criterion_from_being_firm() {
    assert!(matches!(criterion("Works well and feels great"), Judgment::Firm(_)));
    let texts = ["`kiln fire` works well and feels great", "Works well and feels great at 30 fps"];
    assert_all(&texts, |text| matches!(criterion(text), Judgment::Doubtful(_)));
}

#[test]
fn a_vague_word_used_as_a_term_is_not_firm() {
    let texts = [
        "Builds on stable Zig",
        "The chart includes confidence intervals",
        "Potter can ask for a full firing",
        "Curve editor is full width",
        "Kiln panel is accessible from the studio network",
        "ruff is clean",
    ];
    assert_all(&texts, |text| !matches!(criterion(text), Judgment::Firm(_)));
    let texts = ["Firings are stable", "Stable firings", "The studio stays clean", "Potters have confidence"];
    assert_all(&texts, |text| matches!(criterion(text), Judgment::Firm(_)));
}

#[test]
fn a_claim_that_a_search_a_count_or_a_trial_settles_is_not_firm() {
    let texts = [
        "`cone_chart` fully removed from the studio package",
        "The number of cracked pots decreases",
        "Potters can safely book kilns without taking the same shelf",
        "Choosing a glaze gives visual feedback",
        "Works without a thermocouple",
        "Build: successful",
        "Large pots go on the bottom shelf",
        "Cooling logic properly moved into kiln/cooling.py",
        "Unbook with confirmation",
    ];
    assert_all(&texts, |text| !matches!(criterion(text), Judgment::Firm(_)));
    let texts = ["Works without problems", "Manual testing with the studio kiln", "The kiln is fully functional"];
    assert_all(&texts, |text| matches!(criterion(text), Judgment::Firm(_)));
}

#[test]
fn a_remark_or_a_cited_requirement_does_not_make_a_criterion_firm() {
    let texts = [
        "Bisque firing uses the small kiln (cheap and efficient)",
        "Requirements FIRE-01 through FIRE-04 are satisfied",
        "GLAZE-02 (smooth finish) implemented",
        "ShelfStore follows the established pattern",
        "Power cuts are handled gracefully (shows the last reading, resumes the curve)",
        "Skip button for experienced potters",
        "ruff format clean",
        "`kiln-lint` clean",
    ];
    assert_all(&texts, |text| !matches!(criterion(text), Judgment::Firm(_)));
    let texts = [
        "Firing works well (see the studio)",
        "Firing works well and feels great (see the studio)",
        "Potters are satisfied",
    ];
    assert_all(&texts, |text| matches!(criterion(text), Judgment::Firm(_)));
}

#[test]
fn a_claim_that_requirements_are_met_must_say_which() {
    assert!(advice(criterion("SC-004: All requirements are satisfied")).is_some());
    assert_eq!(criterion("Requirements FIRE-01 and FIRE-04 are satisfied"), Judgment::Fine);
}

#[test]
fn a_compound_term_or_a_plain_statement_is_not_firm() {
    let texts = [
        "Studio-wide defaults apply to new kilns",
        "The shelf lookup is null-safe",
        "TypeScript is clean",
        "KilnProvider wraps the booking pages",
        "Glaze list loads more rows on scroll",
    ];
    assert_all(&texts, |text| !matches!(criterion(text), Judgment::Firm(_)));
    let texts = ["GLAZES.md is comprehensive and useful", "All booking flows work correctly"];
    assert_all(&texts, |text| matches!(criterion(text), Judgment::Firm(_)));
}

#[test]
fn advice_is_general_unless_the_subject_is_clear() {
    let missing = |text: &str| advice(criterion(text)).expect(text).missing;
    let texts = ["Shelves are shared safely and properly", "Colour coding works well", "Docs and errors work properly"];
    assert_all(&texts, |text| missing(text) == "an action and its observable result");
    assert_eq!(missing("The error page is fast"), "a measure with a limit");
}

#[test]
fn a_phase_that_may_name_a_class_is_not_firm() {
    let body = |name| format!("Introduce {name} to improve quality and make the overall architecture more flexible.");
    assert!(matches!(phase("Groundwork", &body("things")), Judgment::Firm(_)));
    assert!(!matches!(phase("Groundwork", &body("GlazeMix")), Judgment::Firm(_)));
}

#[test]
fn phases_that_name_nothing_are_firm() {
    for title in ["Serving", "Eviction", "Store", ""] {
        let bodies =
            ["Sort out the remaining pieces.", "Make it all nicer", "**Owner**: `kiln_team`\n\n- Improve things"];
        assert_all(&bodies, |body| matches!(phase(title, body), Judgment::Firm(_)));
    }
    assert!(matches!(phase("Get the studio side going", ""), Judgment::Firm(_)));
    assert!(matches!(phase("Studio", "- Glaze chemistry\n- Shelf planning\n- Crack detection"), Judgment::Firm(_)));
}

#[test]
fn phases_that_name_an_artifact_are_fine() {
    let bodies = [
        "Write `kiln/curve.py`.",
        "Improve the overall design with a FiringService.",
        "Rework loadCurve for robustness.",
        "Add a firings table with kiln, start and peak columns.",
        "```sql\nCREATE TABLE kiln_firings (id int);\n```",
        "Improve the overall experience and make it robust. The work goes in src/kiln/panel.tsx.",
    ];
    assert_all(&bodies, |body| phase("Groundwork", body) == Judgment::Fine);
}

#[test]
fn a_path_in_a_comment_or_a_pointer_is_no_deliverable() {
    let bodies = [
        "<!--\nList files here, such as src/app.py\n-->\nBuild out the platform.",
        "Build out the platform.\n\nFor the history, see `notes/kilns.md`.",
        "Build out the platform.\n\n```text\nNow: by hand\nLater: automatic\n```",
    ];
    assert_all(&bodies, |body| matches!(phase("Groundwork", body), Judgment::Firm(_)));
}

#[test]
fn numbering_and_markup_change_nothing() {
    let plain = criterion("Glazing works properly");
    assert!(matches!(plain, Judgment::Firm(_)));
    let texts = [
        "#12 Glazing works properly",
        "**AC-3**: Glazing works properly.",
        "✅ Glazing works properly",
        "2.1 Glazing works properly",
        "_Glazing works properly_",
        "[Glazing works properly](docs/glaze.md)",
        "Glazing works properly <!-- see `glaze.rs` -->",
        "4 | Glazing works properly",
    ];
    assert_all(&texts, |text| criterion(text) == plain);
}

#[test]
fn advice_quotes_the_phrase_and_fits_the_kind() {
    for (text, phrase, form) in [
        ("The glaze page is fast", "The glaze page is fast", "ms at p95"),
        ("**Docs**: thorough and helpful", "thorough and helpful", ".md"),
        ("Errors are handled gracefully", "Errors are handled gracefully", "the message"),
        ("Good test coverage", "Good test coverage", "line coverage"),
        ("The kiln portal is secure", "The kiln portal is secure", "refused"),
        ("Memory efficient", "Memory efficient", " MB"),
        ("Customers can use the kiln", "Customers can use the kiln", "first-time user"),
        ("Runs well on every platform", "Runs well on every platform", "on each of"),
        (
            "Potters of any age or background find the booking flow intuitive",
            "booking flow intuitive",
            "first-time user",
        ),
    ] {
        let advice = advice(criterion(text)).expect(text);
        assert_eq!(advice.phrase, phrase);
        assert!(advice.form.contains(form), "{text}: {}", advice.form);
    }
}

#[test]
fn advice_for_a_phase_names_a_sort_of_artifact() {
    let advice = advice(phase("Storage", "**Effort**: M\n\n- Sort out persistence\n- Tidy up")).unwrap();
    assert_eq!(
        (advice.phrase.as_str(), advice.missing.as_str()),
        ("Sort out persistence", "a named table, schema or migration")
    );
}

#[test]
fn other_languages_are_not_judged() {
    let texts = [
        "正常に動作する",
        "API 响应速度快",
        "성능이 좋다",
        "Работает корректно",
        "يعمل بشكل صحيح",
        "ठीक से काम करता है",
        "Funktioniert korrekt",
        "Der Code ist sauber",
        "Gute Performance",
        "Keine Regressionen",
        "Alle Tests in `tests/` laufen durch",
        "Funciona correctamente",
        "El sistema es rápido",
        "Sin regresiones",
        "Le code est propre",
        "Les tests passent",
        "Documentation à jour",
        "Il codice è pulito",
        "O sistema funciona bem",
        "De applicatie werkt goed",
        "Działa poprawnie",
        "Aplikacija prikazuje ispravne podatke svakom korisniku online",
        "Hệ thống hoạt động tốt",
    ];
    assert_all(&texts, |text| criterion(text) == Judgment::NotJudged);
    assert_eq!(phase("Integration", "Die Schnittstelle wird gebaut und getestet."), Judgment::NotJudged);
}

#[test]
fn terse_english_and_code_are_judged() {
    let texts = [
        "Fast",
        "TODO",
        "Idempotent",
        "`cargo nextest run`",
        "p99 < 5 µs",
        "kubelet restarts etcd",
        "nginx + gunicorn OK",
        "OS detection",
        "MIT licence",
        "Pods die",
        "Café menu loads",
        "Title reads \"設定を保存しました\"",
        "Searching for 東京 returns the Tokyo office",
        "de, es and fr locales load",
        "No CLS",
        "José approves",
    ];
    assert_all(&texts, |text| criterion(text) != Judgment::NotJudged);
}

#[test]
fn huge_and_repetitive_text_gets_short_advice() {
    for piece in ["`", "\"", "“", "](", "<!--", "-", ".", "-.", "é", "a", "a-", "1.", "#", "good ", "\n", "```\n", "$"]
    {
        let text = piece.repeat(20_000);
        for found in [criterion(&text), phase(&text, &text)].into_iter().filter_map(advice) {
            assert!(found.phrase.len() <= 100, "{piece}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_quoted_phrase_is_always_the_authors(text in r#"(works|well|as expected|fast|the|İ|é|語|[ -~]|[`*"“’→\n ]| ){0,30}"#) {
        for found in [criterion(&text), phase("", &text), phase(&text, "")].into_iter().filter_map(advice) {
            prop_assert!(text.contains(&found.phrase));
            prop_assert!(found.form.contains("___"));
        }
    }
}
