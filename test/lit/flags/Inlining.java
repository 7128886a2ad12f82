// Each bound on inlining refuses a call that is inlined by default, and gives itself as the reason.
//
// RUN: %build
// DEFINE: %{decide} = %optimize -XX:+PrintInlining
// RUN: %{decide} Inlining | FileCheck %s
// CHECK: ::outer {{.*}} inline (small)
// CHECK-NEXT: ::inner {{.*}} inline (small)
// CHECK-NEXT: ::large {{.*}} inline (hot)
// CHECK-COUNT-2: ::countDown {{.*}} inline (small)
// CHECK-NEXT: ::countDown {{.*}} no inline (recursion too deep)
//
// RUN: %{decide} -XX:MaxInlineLevel=1 Inlining | grep "::inner .* no inline (too deep)"
// RUN: %{decide} -XX:FreqInlineSize=40 Inlining | grep "::large .* no inline (too large)"
// RUN: %{decide} -XX:FreqInlineSize=40 -XX:MaxInlineSize=100 Inlining | grep "::large .* inline (small)"
// RUN: %{decide} -XX:NodeCountInliningCutoff=0 Inlining | grep "::large .* no inline (budget spent)"
// RUN: %{decide} -XX:MaxRecursiveInlineLevel=3 Inlining | grep "::countDown .* inline (small)" | count 4
//
// DEFINE: %{baseline} = %run -Xbatch -XX:TieredStopAtLevel=1 -XX:+PrintInlining
// RUN: %{baseline} Inlining | grep "::inner .* inline (leaf)"
// RUN: %{baseline} -XX:C1MaxInlineSize=4 Inlining | not grep "::inner"
public class Inlining {
    static int inner(int x) {
        return (x * 31) ^ (x >> 3);
    }

    static int outer(int x) {
        return inner(x + 7) * 100;
    }

    static int large(int x) {
        x = (x * 31) ^ (x >> 3) ^ (x << 7);
        x = (x * 37) ^ (x >> 5) ^ (x << 9);
        x = (x * 41) ^ (x >> 7) ^ (x << 11);
        return (x * 43) ^ (x >> 9) ^ (x << 13);
    }

    static int countDown(int n) {
        return n == 0 ? 0 : countDown(n - 1) + 1;
    }

    static int hot(int x) {
        return outer(x) + large(x) + countDown(x & 7) + inner(x);
    }

    public static void main(String[] args) {
        for (int i = 0; i < 2000; i++) {
            hot(i);
        }
    }
}
