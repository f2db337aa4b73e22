//! Kadane's algorithm: the best stretch that ends at an element extends the one before, or starts afresh.

pub fn solve(input: &str) -> String {
    let mut numbers = input.split_ascii_whitespace().map(|word| word.parse::<i64>().expect("an integer"));
    let mut next = || numbers.next().expect("more input");
    let mut output = String::new();
    for _ in 0..next() {
        let length = next();
        let best = best_sum((0..length).map(|_| next()));
        output += &format!("{best}\n");
    }
    output
}

fn best_sum(values: impl Iterator<Item = i64>) -> i64 {
    let mut best = i64::MIN;
    let mut ending_here = 0;
    for value in values {
        ending_here = value.max(ending_here + value);
        best = best.max(ending_here);
    }
    best
}
