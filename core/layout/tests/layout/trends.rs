use handler_domain::Lang;
use handler_domain::command::Operation;
use handler_layout::trends::{self, Chart, Column};

use crate::list::List;

#[test]
fn a_scale_ends_at_a_round_number_that_no_bar_passes() {
    let top = |most: usize| {
        let column = Column {
            name: String::new(),
            label: None,
            counts: vec![most],
        };
        Chart {
            title: String::new(),
            legend: Vec::new(),
            columns: vec![column],
        }
        .top()
    };
    assert_eq!(
        [0, 1, 7, 19, 21, 47, 61, 230].map(top),
        [2, 2, 8, 20, 30, 50, 80, 300]
    );
    assert!((1..3_000).all(|most| (most..=2 * most).contains(&top(most))));
}

#[test]
fn habits_are_the_persons_own_and_need_five_completions() {
    let mut list = List::new(
        Lang::En,
        r#"add_task {"title":"a\nb\nc\nd\ne\nf\ng\nh\ni\nj"}
        complete_task {"id":"1,2,3,4,5"}"#,
    );
    let sheet =
        |list: &List| trends::sheet(&list.book(), &list.book().trends(None, 30).unwrap()).unwrap();
    assert!(sheet(&list).charts[1].columns.is_empty());

    list.toast(&Operation::complete(
        (6..=10).map(|number| list.id(number).into()).collect(),
    ));
    let sheet = sheet(&list);
    assert_eq!(
        (&*sheet.figures[0].value, &*sheet.figures[0].note),
        ("10", "5 by you, 5 by others")
    );
    let friday = &sheet.charts[1].columns[4];
    assert_eq!((&*friday.name, &friday.counts), ("Fri", &vec![5]));
}
