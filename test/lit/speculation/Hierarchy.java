// A method that nothing overrides is inlined with no guard. Loading an override deoptimizes the frame that waits.
//
// RUN: %build
// RUN: %observe -XX:CompileCommand=dontinline,Hierarchy::fetch -XX:EventLog=%t/log Hierarchy | FileCheck %s
// RUN: %stats 'deoptimizations.total == 1'
// RUN: %stats 'deoptimizations.by_reason.invalidated == 1'
// RUN: %stats 'deoptimizations.invalidations == 1'
// RUN: FileCheck %s --check-prefix=LOG < %t/log
// LOG: "event":"speculate"{{.*}}"kind":"no_override"{{.*}}"compile_id":[[ID:[0-9]+]],
// LOG: "event":"invalidate"{{.*}}"compile_id":[[ID]],"cause":"Hierarchy$Base::value was overridden"
// LOG-NOT: "kind":"no_override"
//
// RUN: %observe -XX:CompileCommand=dontinline,Hierarchy::fetch -XX:-UseCHA Hierarchy | FileCheck %s --check-prefix=OFF
// RUN: %stats 'deoptimizations.total == 1'
// RUN: %stats 'deoptimizations.by_reason.class_check == 1'
// RUN: %stats 'deoptimizations.invalidations == 0'
// OFF: bet monomorphic_call
// OFF: settled: 1 2
public class Hierarchy {
    static class Base {
        int value() {
            return 1;
        }
    }

    static class Derived extends Base {
        @Override
        int value() {
            return 2;
        }

        // Made here, so that verifying the outer class does not load this one.
        static Base create() {
            return new Derived();
        }
    }

    static Base fetch(boolean derived) {
        return derived ? Derived.create() : new Base();
    }

    // CHECK-LABEL: graph Hierarchy::hotValue(
    // CHECK-NOT: class_of
    // CHECK: return 1
    // CHECK-NEXT: warm: 1
    // CHECK-NEXT: deoptimize Hierarchy::hotValue {{.*}}: invalidated at
    // CHECK-NEXT: changed: 2
    // CHECK-NEXT: graph Hierarchy::hotValue(
    // CHECK: bet bimorphic_call
    // CHECK: settled: 1 2
    static int hotValue(boolean derived) {
        return fetch(derived).value();
    }

    public static void main(String[] args) {
        Phases.change(() -> hotValue(false), () -> hotValue(true));
    }
}
