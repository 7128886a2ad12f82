// A method that is compiled on the way down its first recursion does not trap in each frame on the way back.
//
// RUN: rm -rf %t && %javac -d %t %s
// RUN: %hunch run -Xss200m -XX:+PrintCompilation -XX:StatsFile=%t/stats.json -cp %t Descent | FileCheck %s
// RUN: %check-stats %t/stats.json 'deoptimizations.total < 100'
// CHECK: 4 Descent::down
// CHECK: total 1500000
public class Descent {
    static int add(int total) { return total + 3; }

    static int down(int depth) throws InterruptedException {
        if (depth == 0) return 0;
        // The compiler gets its time well before the bottom.
        Thread.sleep(((depth & 0xFFF) - 1 >>> 31) * 10);
        return add(down(depth - 1));
    }

    public static void main(String[] args) throws InterruptedException {
        System.out.println("total " + down(500_000));
    }
}
