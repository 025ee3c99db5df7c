def hanoi(n: int, a: str, b: str, c: str) -> None:
    # One call has its pegs in the wrong order.
    # 有一次调用的柱子顺序写错了。
    if n == 1:
        print(a, "->", c)
    else:
        hanoi(n - 1, a, c, b)
        print(a, "->", c)
        hanoi(n - 1, a, b, c)


hanoi(3, "A", "B", "C")
