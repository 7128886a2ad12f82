// What is left of a method when all the passes have run.
//
// RUN: %build
// RUN: %observe '-XX:PrintIR=None::none' '-XX:PrintLLVM=*::hot*' FinalCode | FileCheck %s
// RUN: %stats 'deoptimizations.by_reason.null_check == 1'
public class FinalCode {
    int value = 6;

    // CHECK-LABEL: ; FinalCode::hotDead
    // CHECK-NOT: mul
    // CHECK: warm: 3
    static int hotDead(int x) {
        int unused = x * 7919;
        for (int i = 0; i < 10; i++) unused *= x;
        return x;
    }

    // CHECK-LABEL: ; FinalCode::hotCommon
    // CHECK: mul
    // CHECK-NOT: mul
    // CHECK: warm: 2
    static int hotCommon(FinalCode object, int x) {
        return (object.value * x >> 3) & (x * object.value);
    }

    // CHECK-LABEL: ; FinalCode::hotInvariant
    // The product is made in the block that enters the loop.
    // CHECK: mul
    // CHECK-NEXT: br label %[[HEAD:[0-9]+]]
    // CHECK-NOT: mul
    // CHECK: {{^}}[[HEAD]]:
    // CHECK-NEXT: phi i32 [ %3,
    // CHECK-NOT: mul
    // CHECK: warm: 18
    static int hotInvariant(FinalCode object, int x, int start) {
        int state = start;
        while (state > 18) state = (state >> 1) ^ (object.value * x);
        return 18;
    }

    // CHECK-LABEL: ; FinalCode::hotNull
    // CHECK: !make.implicit
    // CHECK: warm: 6
    // CHECK-NEXT: deoptimize FinalCode::hotNull {{.*}}: null_check at
    // CHECK-NEXT: changed: NullPointerException
    // CHECK-NOT: !make.implicit
    // CHECK: settled: 6 NullPointerException
    static int hotNull(FinalCode object) {
        return object.value;
    }

    public static void main(String[] args) {
        FinalCode object = new FinalCode();
        Phases.warm(() -> hotDead(3));
        Phases.warm(() -> hotCommon(object, 3));
        Phases.warm(() -> hotInvariant(object, 1, 1000));
        Phases.change(() -> hotNull(object), () -> hotNull(null));
    }
}
