public class HanoiSwapped {
    // One call has its pegs in the wrong order.
    // 有一次调用的柱子顺序写错了。
    static void hanoi(int n, char a, char b, char c) {
        if (n == 1) {
            System.out.println(a + " -> " + c);
        } else {
            hanoi(n - 1, a, c, b);
            System.out.println(a + " -> " + c);
            hanoi(n - 1, a, b, c);
        }
    }

    public static void main(String[] args) {
        hanoi(3, 'A', 'B', 'C');
    }
}
