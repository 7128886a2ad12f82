// Code that needs linking or initialization is a trap until it has been reached. With pruning on, the branch that leads
// to it would trap first.
//
// RUN: %build
// RUN: %observe -XX:-PruneBranches -XX:-FoldUnchangedFields Linking | FileCheck %s
// RUN: %stats 'deoptimizations.total == 2'
// RUN: %stats 'deoptimizations.by_reason.unloaded == 1'
// RUN: %stats 'deoptimizations.by_reason.uninitialized == 1'
public class Linking {
    static class Late {
        static int value = 7;
    }

    // CHECK-LABEL: graph Linking::hotUnresolved(
    // CHECK: trap {{.*}}bet unresolved@Linking::hotUnresolved:
    // CHECK-NOT: load_field
    // CHECK: warm: 0
    // CHECK-NEXT: deoptimize Linking::hotUnresolved {{.*}}: unloaded at {{.*}} frames=1 objects=0 locks=0
    // CHECK-NEXT: changed: 7
    // CHECK-NEXT: graph Linking::hotUnresolved(
    // CHECK-NOT: bet unresolved
    // CHECK: load_field Linking$Late.value
    // CHECK-NOT: bet unresolved
    // CHECK: settled: 0 7
    static int hotUnresolved(boolean reads) {
        return reads ? Late.value : 0;
    }

    static class Lazy {
        static int value = 9;
    }

    // CHECK-LABEL: graph Linking::hotUninitialized(
    // CHECK: trap {{.*}}bet uninitialized@Linking::hotUninitialized:
    // CHECK: warm: null
    // CHECK-NEXT: deoptimize Linking::hotUninitialized {{.*}}: uninitialized at {{.*}} frames=1 objects=0 locks=0
    // CHECK-NEXT: changed: 9
    // CHECK-NEXT: graph Linking::hotUninitialized(
    // CHECK-NOT: bet uninitialized
    // CHECK: new_young Linking$Lazy
    // CHECK-NOT: bet uninitialized
    // CHECK: settled: null 9
    static Lazy hotUninitialized(boolean creates) {
        return creates ? new Lazy() : null;
    }

    public static void main(String[] args) {
        Phases.change(() -> hotUnresolved(false), () -> hotUnresolved(true));
        // A class literal resolves the constant and does not initialize the class.
        Class<?> resolved = Lazy.class;
        Phases.change(() -> hotUninitialized(false),
                () -> resolved.isInstance(hotUninitialized(true)) ? Lazy.value : 0);
    }
}
