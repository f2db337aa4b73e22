// Mistake: lets the stretch be empty, and so prints 0 when every element is negative.
// judge: expect WA

use std::io;

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input.split_ascii_whitespace().map(|word| word.parse::<i64>().expect("an integer"));
    let mut next = || numbers.next().expect("more input");
    for _ in 0..next() {
        let (mut best, mut ending_here) = (0, 0);
        for _ in 0..next() {
            ending_here = (ending_here + next()).max(0);
            best = best.max(ending_here);
        }
        println!("{best}");
    }
    Ok(())
}
