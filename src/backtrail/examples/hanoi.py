def hanoi(n: int, a: str, b: str, c: str) -> None:
    # Move n discs from a to c, by way of b.
    # 把 n 个圆盘从 a 借助 b 移到 c。
    if n == 1:
        print(a, "->", c)
    else:
        hanoi(n - 1, a, c, b)
        print(a, "->", c)
        hanoi(n - 1, b, a, c)


hanoi(3, "A", "B", "C")
