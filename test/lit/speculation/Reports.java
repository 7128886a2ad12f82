// What the Print flags and the event log say about one method's life.
//
// RUN: %build
// RUN: %observe -XX:+PrintCompilation -XX:+PrintInlining -XX:CompileCommand=dontinline,Reports::opaque \
// RUN:   -XX:EventLog=%t/first Reports | FileCheck %s
// CHECK: {{^ +[0-9]+}} 1 4 Reports::hotArea ({{[0-9]+}} bytes)
// CHECK: @ {{[0-9]+}} Reports$Square::<init> ({{[0-9]+}} bytes) inline (small)
// CHECK: @ {{[0-9]+}} Reports::opaque (2 bytes) no inline (forbidden by CompileCommand)
// CHECK: warm: 9
// CHECK-DAG: deoptimize Reports::hotArea (compile 1): unstable_if at Reports$Square::area @ 4 (Reports.java:
// CHECK-DAG: {{^ +[0-9]+}} 1 4 Reports::hotArea ({{[0-9]+}} bytes) made not entrant
// CHECK: changed: 0
// CHECK: {{^ +[0-9]+}} 2 4 Reports::hotArea ({{[0-9]+}} bytes)
// CHECK: settled: 9 0
// RUN: %stats 'deoptimizations.frames_rebuilt == 2'
// RUN: %stats 'compilations.by_tier.4 == 2'
//
// RUN: %python %S/Inputs/list_events.py %t/first > %t/first.txt
// RUN: FileCheck %s --check-prefix=LOG < %t/first.txt
// LOG: version=1
// LOG: hot method=Reports::hotArea descriptor=(I)I tier=4 invocations=1000 back_edges=0
// LOG: speculate [[IN:method=.*::area descriptor=..I]] kind=pruned_branch [[BET:speculation=[^ ]+]]
// LOG-SAME: evidence=went the same way 999 times compile_id=1 [[AT:bci=4 file=Reports.java line=[0-9]+]]
// LOG: inline method=Reports::hotArea {{.*}} callee=Reports$Square::area reason=small compile_id=1 bci=8
// LOG: scalar_replace method=Reports::hotArea {{.*}} class=Reports$Square compile_id=1 bci=0
// LOG: compile method=Reports::hotArea descriptor=(I)I compile_id=1 tier=4 osr=False ms code_bytes
// LOG: deoptimize [[IN]] compile_id=1 reason=unstable_if frames_rebuilt=2 objects_rebuilt=1 locks_retaken=0 [[BET]]
// LOG-SAME: [[AT]]
// LOG-NOT: [[BET]]
// LOG: compile method=Reports::hotArea descriptor=(I)I compile_id=2 tier=4 osr=False ms code_bytes
//
// A second run names its speculations alike.
// RUN: %observe -XX:CompileCommand=dontinline,Reports::opaque -XX:EventLog=%t/second Reports > %t/output
// RUN: %python %S/Inputs/list_events.py %t/second > %t/second.txt
// RUN: diff %t/first.txt %t/second.txt
public class Reports {
    record Square(int side) {
        int area() {
            return side < 0 ? 0 : side * side;
        }
    }

    static int opaque(int x) {
        return x;
    }

    static int hotArea(int side) {
        return opaque(new Square(side).area());
    }

    public static void main(String[] args) {
        Phases.change(() -> hotArea(3), () -> hotArea(-3));
    }
}
