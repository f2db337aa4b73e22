//! The forms that say how an input is written: patterns, notations, blank lines and blocks on a line.

use super::{Lines, Validated, check_word, edges_that_join_components, numbers_in};
use std::collections::BTreeSet;

pub const LIST_UP_TO_ZERO: &str = "repeat 1..9 { across 1..20 { x: 0..9 }, \"0\" }\n\"0\"";
pub const BRACKETS: &str = r#"s: pattern(2..300, "(\((?R)?\)|\[(?R)?\])+")"#;
pub const EXPRESSION: &str = r#"e: pattern(1..99, "(\d|\((?R)\))([-+*](\d|\((?R)\)))*")"#;
pub const LONG_INTEGERS: &str = r#"a: pattern(1..200, "0|-?[1-9][0-9]*"), b: pattern("[1-9][0-9]{0,49}|10{50}")"#;
pub const DATE: &str = r#"y: 1896..2004 ~ "-" ~ m: 1..12 width 2 ~ "-" ~ d: 1..days(y, m) width 2"#;
pub const STACK: &str = "n: 1..60\nrepeat n {\n c: pattern(\"push|pop|size\"), if c == \"push\" { x: 1..99 }\n where c != \"pop\" or count(c, \"push\") > count(c, \"pop\")\n}";
pub const ROADS: &str = "n: 2..40, m: 1..60\ne: graph(n, m) loopless connected from 'A' weight 1..9, -5..0";
pub const PARAGRAPHS: &str =
    "T: 1..9\nrepeat T {\n repeat 1..5 { w: string(1..5, \"a-z\") }\n if round() < T - 1 { \"\" }\n}";
pub const WORDS_AND_REALS: &str =
    "n: 1..40\nacross n { w: string(1..5, \"a-z\") }\nwhere distinct(w)\nacross n { x: real(0..1, 2) fixed }";

pub const VALIDATED: &[Validated] = &[
    Validated {
        description: LIST_UP_TO_ZERO,
        validate: |input| {
            let mut lists: Vec<_> = input.rest().into_iter().map(numbers_in).collect();
            assert_eq!(lists.pop(), Some(vec![0]));
            assert!((1..=9).contains(&lists.len()));
            for mut list in lists {
                assert_eq!(list.pop(), Some(0));
                assert!((1..=20).contains(&list.len()) && list.iter().all(|x| (1..=9).contains(x)));
            }
        },
    },
    Validated {
        description: BRACKETS,
        validate: |input| {
            let text = input.line();
            assert!((2..=300).contains(&text.len()) && is_balanced(text));
        },
    },
    Validated {
        description: EXPRESSION,
        validate: |input| {
            let text = input.line();
            let shape = text.replace(|letter: char| letter.is_ascii_digit(), "0").replace(['-', '*'], "+");
            assert!(text.len() <= 99);
            assert_eq!(reduced(&shape, &["0+0", "(0)"], "0"), "0", "{text}");
        },
    },
    Validated {
        description: LONG_INTEGERS,
        validate: |input| {
            let (a, b) = input.line().split_once(' ').unwrap();
            let is_positive = |digits: &str| {
                digits.starts_with(|first| first != '0') && digits.bytes().all(|digit| digit.is_ascii_digit())
            };
            assert!(a.len() <= 200 && (a == "0" || is_positive(a.strip_prefix('-').unwrap_or(a))));
            assert!(is_positive(b) && (b.len() <= 50 || b == format!("1{}", "0".repeat(50))));
        },
    },
    Validated { description: DATE, validate: date },
    Validated {
        description: "repeat 1..20 { file: 'a'..'h' as letter ~ rank: 1..8, h: 0..23 width 2 ~ m: 0..59 width 2 }",
        validate: |input| {
            for line in input.rest() {
                let form = line.as_bytes();
                assert!(matches!(form, [b'a'..=b'h', b'1'..=b'8', b' ', b'0'..=b'2', _, b'0'..=b'5', b'0'..=b'9']));
                assert!(line[3..5].parse::<u8>().unwrap() < 24);
            }
        },
    },
    Validated { description: STACK, validate: stack },
    Validated { description: ROADS, validate: roads },
    Validated {
        description: PARAGRAPHS,
        validate: |input| {
            let [tests] = input.row([1..=9]);
            let lines = input.rest();
            let paragraphs: Vec<_> = lines.split(|line| line.is_empty()).collect();
            assert_eq!(paragraphs.len() as i128, tests);
            assert!(paragraphs.iter().all(|words| (1..=5).contains(&words.len())));
            paragraphs.concat().iter().for_each(|word| check_word(word, 1..=5, |letter| letter.is_ascii_lowercase()));
        },
    },
    Validated {
        description: WORDS_AND_REALS,
        validate: |input| {
            let [n] = input.row([1..=40]).map(|n| n as usize);
            let [words, reals] = [input.line(), input.line()].map(|line| line.split(' ').collect::<Vec<_>>());
            assert_eq!([words.len(), BTreeSet::from_iter(&words).len(), reals.len()], [n; 3]);
            words.iter().for_each(|word| check_word(word, 1..=5, |letter| letter.is_ascii_lowercase()));
            assert!(reals.iter().all(|real| real.len() == 4 && (0.0..=1.0).contains(&real.parse::<f64>().unwrap())));
        },
    },
    Validated {
        description: "n: 1..20\nrepeat n { row: array(round() + 1, {-1, 1, 10..12}) }",
        validate: |input| {
            let [n] = input.row([1..=20]);
            for length in 1..=n {
                assert!(input.array(length, -1..=12).iter().all(|cell| [-1, 1, 10, 11, 12].contains(cell)));
            }
        },
    },
];

/// Replaces each of `parts` until none is left.
fn reduced(text: &str, parts: &[&str], replacement: &str) -> String {
    let shorter = parts.iter().fold(text.to_owned(), |text, part| text.replace(part, replacement));
    if shorter == text { shorter } else { reduced(&shorter, parts, replacement) }
}

pub fn is_balanced(text: &str) -> bool {
    reduced(text, &["()", "[]"], "").is_empty()
}

fn date(input: &mut Lines) {
    let text = input.line();
    let parts: Vec<usize> = text.split('-').map(|part| part.parse().unwrap()).collect();
    let [year, month, day] = parts[..] else { panic!("{text}") };
    assert_eq!(text, format!("{year}-{month:02}-{day:02}"));
    let february = if year % 4 == 0 && year != 1900 { 29 } else { 28 };
    let days = [31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1];
    assert!((1896..=2004).contains(&year) && (1..=days).contains(&day));
}

fn stack(input: &mut Lines) {
    let [commands] = input.row([1..=60]);
    let mut stack = Vec::new();
    for _ in 0..commands {
        match input.line() {
            "pop" => assert!((1..=99).contains(&stack.pop().unwrap())),
            "size" => {}
            push => stack.push(push.strip_prefix("push ").unwrap().parse::<u8>().unwrap()),
        }
    }
}

fn roads(input: &mut Lines) {
    let [n, m] = input.row([2..=26, 1..=60]);
    let mut edges = Vec::new();
    for _ in 0..m {
        let line = input.line();
        let &[from, b' ', to, b' ', ..] = line.as_bytes() else { panic!("{line}") };
        assert!(matches!(numbers_in(&line[4..])[..], [1..=9, -5..=0]));
        edges.push([from, to].map(|end| i128::from(end - b'A')));
    }
    assert!(edges.iter().all(|[from, to]| from != to && *from < n && *to < n));
    assert_eq!(edges_that_join_components(&edges), n - 1);
}
