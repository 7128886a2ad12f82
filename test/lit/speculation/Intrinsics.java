// Library methods that become operations, and stay calls with the switch off.
//
// RUN: %build
// RUN: %observe Intrinsics | FileCheck %s --check-prefixes=CHECK,ON --implicit-check-not=' invoke '
// RUN: %stats 'deoptimizations.total == 1'
// RUN: %stats 'deoptimizations.by_reason.intrinsic == 1'
// RUN: %observe -XX:-UseIntrinsics Intrinsics | FileCheck %s --check-prefixes=CHECK,OFF
// RUN: %stats 'deoptimizations.total == 0'
import java.util.concurrent.atomic.AtomicInteger;

public class Intrinsics {
    // CHECK-LABEL: graph Intrinsics::hotCopy(
    // ON: trap {{.*}}bet intrinsic@
    // OFF: invoke java.lang.System::arraycopy
    // CHECK: warm: 7
    // ON-NEXT: deoptimize Intrinsics::hotCopy {{.*}}: intrinsic at
    // CHECK-NEXT: changed: ArrayIndexOutOfBoundsException
    // ON-NOT: bet intrinsic
    // ON-COUNT-2: invoke java.lang.System::arraycopy
    // ON: copy_elements int
    // CHECK: settled: 7 ArrayIndexOutOfBoundsException
    static int hotCopy(int[] from, int[] to, int count) {
        System.arraycopy(from, 0, to, 0, count);
        return to[1];
    }

    // CHECK-LABEL: graph Intrinsics::hotClass(
    // ON: mirror_of
    // OFF: invoke java.lang.Object::getClass
    // CHECK: warm: class java.lang.String
    static Class<?> hotClass(Object object) {
        return object.getClass();
    }

    // CHECK-LABEL: graph Intrinsics::hotHash(
    // ON: call_leaf {{.*[hH]ash}}
    // OFF: invoke java.lang.Object::hashCode
    // CHECK: warm: true
    static int hotHash(Object object) {
        return object.hashCode();
    }

    // CHECK-LABEL: graph Intrinsics::hotRoot(
    // ON: math Sqrt
    // OFF: invoke java.lang.StrictMath::sqrt
    // CHECK: warm: 1.5
    static double hotRoot(double x) {
        return Math.sqrt(x);
    }

    // CHECK-LABEL: graph Intrinsics::hotExchange(
    // ON: exchange_raw int
    // OFF: invoke jdk.internal.misc.Unsafe::compareAndSetInt
    // CHECK: warm: true
    static boolean hotExchange(AtomicInteger cell) {
        return cell.compareAndSet(4, 4);
    }

    // CHECK-LABEL: graph Intrinsics::hotAdd(
    // ON: load_field {{.*}}AtomicInteger.value {{.*}} volatile
    // OFF: invoke jdk.internal.misc.Unsafe::getIntVolatile
    // CHECK: warm: 2000
    static int hotAdd(AtomicInteger cell) {
        return cell.getAndIncrement();
    }

    public static void main(String[] args) {
        int[] from = {6, 7};
        Object object = new Object();
        int hash = System.identityHashCode(object);
        AtomicInteger counter = new AtomicInteger();
        Phases.change(() -> hotCopy(from, new int[2], 2), () -> hotCopy(from, new int[2], 3));
        Phases.warm(() -> hotClass("text"));
        Phases.warm(() -> hotHash(object) == hash);
        Phases.warm(() -> hotRoot(2.25));
        Phases.warm(() -> hotExchange(new AtomicInteger(4)));
        Phases.warm(() -> hotAdd(counter));
    }
}
