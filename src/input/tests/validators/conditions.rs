//! The conditions on many values at once: on every element, on a table as a whole, and on earlier rounds.

use super::{BILLION, Validated, check_word, numbers_in};
use std::collections::BTreeSet;

pub const PRIMES: &str = "n: 1..99\na: array(n, 2..1e5)\nwhere all(i: 0..n-1, prime(a[i]))";
pub const DISTANCES: &str = "n: 1..15\nm: matrix(n, n, 0..99)\nwhere all(i: 0..n-1, m[i][i] == 0)\nwhere all(i: 0..n-1, j: 0..i, m[i][j] == m[j][i])";
pub const INTERVALS: &str = "n: 1..99\nrepeat n {\n l: 1..1e9, r: l..1e9\n where l > prev(r)\n}";
pub const DICTIONARY: &str = "n: 1..50\nrepeat n {\n w: string(1..6, \"a-z\")\n where w > prev(w)\n}\nq: 1..20\nrepeat q {\n asked: string(1..6, \"a-z\")\n where asked in w\n}";
pub const RISING_ROWS: &str =
    "n: 1..9, m: 1..9\nrepeat n {\n a: array(m, 0..99)\n where all(i: 0..m-1, a[i] >= prev(a)[i])\n}";
pub const WILDCARDS: &str = "s: string(1..200, \"ab?\")\nwhere 1 <= count(s, '?') <= 3";
pub const EXTREMES: &str = "n: 1..99\na: array(n, 1..1e9)\nwhere min(a) == 1\nk: max(a)..1e9, x: 1..1e9\nwhere x in a";
pub const COLOURS: &str =
    "k: 1..9, n: k..99\nrepeat n { c: 1..k, t: 1..2 }\nwhere different(c) == k and count(t == 2) >= 1";
pub const LOG_AS_ARGUMENTS: &str = "repeat 1..30 {\n time: 0..99, action: pattern(\"log (in|out)\")\n where time > prev(time)\n}\nsigns: array(1..9, {-1, 1})\nwhere 1 in signs";

pub const VALIDATED: &[Validated] = &[
    Validated {
        description: LOG_AS_ARGUMENTS,
        validate: |input| {
            let (log, signs): (Vec<(u8, String)>, Vec<i8>) = serde_json::from_str(input.line()).unwrap();
            assert!(log.is_sorted_by(|earlier, later| earlier.0 < later.0));
            assert!(log.iter().all(|(time, action)| *time <= 99 && ["log in", "log out"].contains(&action.as_str())));
            assert!(signs.contains(&1) && signs.iter().all(|sign| sign.abs() == 1));
        },
    },
    Validated {
        description: PRIMES,
        validate: |input| {
            let [n] = input.row([1..=99]);
            assert!(input.array(n, 2..=100_000).iter().all(|p| (2..=p.isqrt()).all(|factor| p % factor != 0)));
        },
    },
    Validated {
        description: DISTANCES,
        validate: |input| {
            let [n] = input.row([1..=15]);
            let rows: Vec<_> = (0..n).map(|_| input.array(n, 0..=99)).collect();
            for (index, row) in rows.iter().enumerate() {
                assert!(row[index] == 0 && rows.iter().map(|other| &other[index]).eq(row));
            }
        },
    },
    Validated {
        description: INTERVALS,
        validate: |input| {
            let [n] = input.row([1..=99]);
            let mut last_end = 0;
            for _ in 0..n {
                let [l, r] = input.row([last_end + 1..=BILLION, 1..=BILLION]);
                assert!(l <= r);
                last_end = r;
            }
        },
    },
    Validated {
        description: DICTIONARY,
        validate: |input| {
            let [n] = input.row([1..=50]);
            let words: Vec<_> = (0..n).map(|_| input.line()).collect();
            words.iter().for_each(|word| check_word(word, 1..=6, |letter| letter.is_ascii_lowercase()));
            assert!(words.is_sorted_by(|earlier, later| earlier < later));
            let [queries] = input.row([1..=20]);
            assert!((0..queries).all(|_| words.contains(&input.line())));
        },
    },
    Validated {
        description: "n: 1..40\nrepeat n {\n w: string(2..6, \"a-z\")\n where w[0] == prev(w)[len(prev(w)) - 1]\n}",
        validate: |input| {
            let [n] = input.row([1..=40]);
            let chain: Vec<_> = (0..n).map(|_| input.line()).collect();
            assert!(chain.windows(2).all(|pair| pair[0].ends_with(&pair[1][..1])));
        },
    },
    Validated {
        description: RISING_ROWS,
        validate: |input| {
            let [n, m] = input.row([1..=9, 1..=9]);
            let rows: Vec<_> = (0..n).map(|_| input.array(m, 0..=99)).collect();
            assert!((0..m as usize).all(|column| rows.is_sorted_by_key(|row| row[column])));
        },
    },
    Validated {
        description: WILDCARDS,
        validate: |input| {
            let word = input.line();
            check_word(word, 1..=200, |letter| "ab?".contains(letter));
            assert!((1..=3).contains(&word.matches('?').count()));
        },
    },
    Validated {
        description: EXTREMES,
        validate: |input| {
            let [n] = input.row([1..=99]);
            let values = input.array(n, 1..=BILLION);
            let [k, x] = input.row([1..=BILLION, 1..=BILLION]);
            assert!(values.contains(&1) && values.contains(&x) && values.iter().all(|value| *value <= k));
        },
    },
    Validated {
        description: COLOURS,
        validate: |input| {
            let [k, n] = input.row([1..=9, 1..=99]);
            let rows: Vec<_> = (0..n).map(|_| input.row([1..=k, 1..=2])).collect();
            assert_eq!(BTreeSet::from_iter(rows.iter().map(|[colour, _]| colour)).len() as i128, k);
            assert!(rows.iter().any(|[_, kind]| *kind == 2));
        },
    },
    Validated {
        description: "a: array(1..30, 1..1e9), p: 1..99, q: 1..99\nwhere any(i: 0..len(a)-1, a[i] % 1000 == 0) and gcd(p, q) == 1",
        validate: |input| {
            let [ref values @ .., p, q] = numbers_in(input.line())[..] else { panic!("too few numbers") };
            assert!(values.iter().any(|value| value % 1000 == 0));
            assert!((2..=99).all(|factor| p % factor != 0 || q % factor != 0));
        },
    },
];
