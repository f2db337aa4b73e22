//! Cuts the tree into heavy paths, so that a climb to the lowest common ancestor takes O(log N) jumps.

const ROOT: usize = 1;

/// Each vector is indexed by vertex. Vertex 0 stands for "none".
struct Tree {
    parent: Vec<usize>,
    from_root: Vec<u64>,
    path_top: Vec<usize>,
}

pub fn solve(input: &str) -> String {
    let mut numbers = input.split_ascii_whitespace().map(|word| word.parse::<usize>().expect("an integer"));
    let mut next = || numbers.next().expect("more input");
    let vertices = next();
    let mut neighbours = vec![Vec::new(); vertices + 1];
    for _ in 1..vertices {
        let (first, second, weight) = (next(), next(), next() as u64);
        neighbours[first].push((second, weight));
        neighbours[second].push((first, weight));
    }
    let tree = Tree::new(&neighbours);
    let mut output = String::new();
    for _ in 0..next() {
        output += &format!("{}\n", tree.distance(next(), next()));
    }
    output
}

impl Tree {
    fn new(neighbours: &[Vec<(usize, u64)>]) -> Self {
        let slots = neighbours.len();
        let mut parent = vec![0; slots];
        let mut from_root = vec![0; slots];
        let mut parents_first = Vec::with_capacity(slots);
        let mut pending = vec![ROOT];
        while let Some(vertex) = pending.pop() {
            parents_first.push(vertex);
            for &(child, weight) in &neighbours[vertex] {
                if child != parent[vertex] {
                    parent[child] = vertex;
                    from_root[child] = from_root[vertex] + weight;
                    pending.push(child);
                }
            }
        }

        let mut subtree_size = vec![1; slots];
        for &vertex in parents_first.iter().rev() {
            subtree_size[parent[vertex]] += subtree_size[vertex];
        }

        // A child with over half of its parent's subtree continues the parent's path.
        let mut path_top = vec![ROOT; slots];
        for &vertex in &parents_first[1..] {
            let is_heavy = 2 * subtree_size[vertex] > subtree_size[parent[vertex]];
            path_top[vertex] = if is_heavy { path_top[parent[vertex]] } else { vertex };
        }
        Self { parent, from_root, path_top }
    }

    fn distance(&self, first: usize, second: usize) -> u64 {
        // Weights are positive, so a path whose top is the farther from the root cannot hold the common ancestor.
        let (mut left, mut right) = (first, second);
        while self.path_top[left] != self.path_top[right] {
            if self.from_root[self.path_top[left]] < self.from_root[self.path_top[right]] {
                (left, right) = (right, left);
            }
            left = self.parent[self.path_top[left]];
        }
        let shared = self.from_root[left].min(self.from_root[right]);
        self.from_root[first] + self.from_root[second] - 2 * shared
    }
}
