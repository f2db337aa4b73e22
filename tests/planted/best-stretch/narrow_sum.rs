// Sums are kept in 32 bits, like the elements.
// smallest: 34

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|word| word.parse::<i32>().unwrap());
    let mut next = || numbers.next().unwrap();
    for _ in 0..next() {
        let (mut best, mut running) = (i32::MIN, 0);
        for _ in 0..next() {
            running = running.max(0) + next();
            best = best.max(running);
        }
        println!("{best}");
    }
}
