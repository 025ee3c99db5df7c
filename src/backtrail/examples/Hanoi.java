public class Hanoi {
    // Move n discs from a to c, by way of b.
    // 把 n 个圆盘从 a 借助 b 移到 c。
    static void hanoi(int n, char a, char b, char c) {
        if (n == 1) {
            System.out.println(a + " -> " + c);
        } else {
            hanoi(n - 1, a, c, b);
            System.out.println(a + " -> " + c);
            hanoi(n - 1, b, a, c);
        }
    }

    public static void main(String[] args) {
        hanoi(3, 'A', 'B', 'C');
    }
}
