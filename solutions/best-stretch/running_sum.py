# Keeps a running sum, and starts it afresh whenever it has gone below zero.

import sys
from itertools import accumulate


def extend(running: int, value: int) -> int:
    return value if running < 0 else running + value


def main() -> None:
    # The arrays show their own lengths, so T and each n are skipped.
    arrays = sys.stdin.read().splitlines()[2::2]
    answers = [max(accumulate(map(int, line.split()), extend)) for line in arrays]
    print("\n".join(map(str, answers)))


if __name__ == "__main__":
    main()
