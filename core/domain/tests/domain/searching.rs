//! What a search finds, and in which order.

use crate::device::{Device, assert_has, assert_lacks};

const NOTES: &str = r#"
    user add_task {"title":"Call the bank","description":"About the invoice. We decided on Stripe."}
    user add_task {"title":"Send the invoice","project":"Garden"}
    user add_task {"title":"Shipping plans","description":"The gate code is tulip"}
    user update_task {"id":3,"description":"Nothing secret"}
    user add_task {"title":"請求書を送る","description":"サーバの移行を決める"}
    user add_task {"title":"問題を解決した"}
    user add_task {"title":"the thing to try"}"#;

#[test]
fn results_are_ranked_and_cover_forms_projects_and_removed_notes() {
    let mut device = Device::new(1);
    device.given(NOTES).call("get_tasks", "");
    for (query, expected, has_all) in [
        ("invoice", "2 1", true),
        ("invoices", "2 1", true),
        ("decision stripe", "1", true),
        ("decisions", "1", true),
        ("shipped planning", "3", true),
        ("tries", "6", true),
        ("things", "6", true),
        ("garden invoice", "2", true),
        ("tulip gate", "3", true),
        ("決めた", "4", true),
        ("サーバー 請求書を", "4", true),
        ("stripe for the invoice refund", "1 2", false),
        ("請求書の再発行", "4", false),
        ("請求書についての打ち合わせ", "4", false),
        ("zebra", "", true),
    ] {
        let reply = device.call("search_tasks", &format!(r#"{{"query":"{query}"}}"#));
        let numbers = reply
            .lines()
            .filter_map(|line| line.strip_prefix('#')?.split(' ').next());
        assert_eq!(numbers.collect::<Vec<_>>().join(" "), expected, "{reply}");
        assert_eq!(reply.contains("some of the words"), !has_all, "{reply}");
    }
}

#[test]
fn a_removed_note_says_that_it_was_removed() {
    let mut device = Device::new(1);
    device.given(NOTES).given(
        "user scratchpad {\"content\":\"tulip bulbs\"}\nuser scratchpad {\"content\":\"none\"}",
    );
    let reply = device.call("search_tasks", r#"{"query":"tulip"}"#);
    assert_has(&reply, "\n  removed 12-25 by user: The gate code is tulip");
    assert_has(&reply, "scratchpad:\n  removed 12-25 by user: tulip bulbs");
    assert_lacks(
        &device.call("search_tasks", r#"{"query":"secret"}"#),
        "removed",
    );
}
