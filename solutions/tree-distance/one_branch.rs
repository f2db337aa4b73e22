// Mistake: subtracts the two distances from the root, which works only when one vertex is above the other.
// judge: expect WA

use std::io;

const ROOT: usize = 1;

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input.split_ascii_whitespace().map(|word| word.parse::<usize>().expect("an integer"));
    let mut next = || numbers.next().expect("more input");
    let vertices = next();
    let mut neighbours = vec![Vec::new(); vertices + 1];
    for _ in 1..vertices {
        let (first, second, weight) = (next(), next(), next() as u64);
        neighbours[first].push((second, weight));
        neighbours[second].push((first, weight));
    }

    let mut from_root = vec![0_u64; vertices + 1];
    let mut pending = vec![(ROOT, ROOT)];
    while let Some((vertex, parent)) = pending.pop() {
        for &(child, weight) in &neighbours[vertex] {
            if child != parent {
                from_root[child] = from_root[vertex] + weight;
                pending.push((child, vertex));
            }
        }
    }
    for _ in 0..next() {
        println!("{}", from_root[next()].abs_diff(from_root[next()]));
    }
    Ok(())
}
