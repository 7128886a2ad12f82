// RUN: %build && %observe IdleLoops | FileCheck %s
public class IdleLoops {
    // CHECK-LABEL: graph IdleLoops::hotIdle(
    // CHECK-NOT: {{phi|poll}}
    // CHECK: warm: 3
    static int hotIdle(int n) {
        int ticks = 0;
        for (int outer = 0; outer < n; outer++) {
            for (int inner = 0; inner < n; inner++) ticks++;
            for (int rest = 0; rest < ticks; rest++) {}
        }
        return n;
    }

    public static void main(String[] args) {
        Phases.warm(() -> hotIdle(3));
    }
}
