// Each check is a guard until it has failed, and a branch to code that throws from then on.
//
// RUN: %build
// RUN: %observe -XX:CompileCommand=dontinline,Checks::parse Checks | FileCheck %s
// RUN: %stats 'deoptimizations.total == 7'
// RUN: %stats 'deoptimizations.by_reason.null_check == 1'
// RUN: %stats 'deoptimizations.by_reason.range_check == 2'
// RUN: %stats 'deoptimizations.by_reason.div0_check == 1'
// RUN: %stats 'deoptimizations.by_reason.class_check == 1'
// RUN: %stats 'deoptimizations.by_reason.array_check == 1'
// RUN: %stats 'deoptimizations.by_reason.unhandled == 1'
// RUN: %stats 'compilations.total == 14'
//
// RUN: %observe -XX:-Speculate Checks | FileCheck %s --check-prefix=OFF --implicit-check-not=' bet '
// RUN: %stats 'deoptimizations.total == 0'
// RUN: %stats 'compilations.total == 7'
// OFF-COUNT-6: settled: {{.*}}Exception
// OFF: settled: 12 -1
public class Checks {
    // CHECK-LABEL: graph Checks::hotNull(
    // CHECK: guard {{.*}}bet non_null@Checks::hotNull:
    // CHECK: warm: 3
    // CHECK-NEXT: deoptimize Checks::hotNull {{.*}}: null_check at {{.*}} frames=1 objects=0 locks=0
    // CHECK-NEXT: changed: NullPointerException
    // CHECK-NEXT: graph Checks::hotNull(
    // CHECK-NOT: bet non_null
    // CHECK: call_runtime
    // CHECK-NOT: bet non_null
    // CHECK: settled: 3 NullPointerException
    static int hotNull(int[] array) {
        return array.length;
    }

    // CHECK-LABEL: graph Checks::hotIndex(
    // CHECK: guard {{.*}}bet in_range@Checks::hotIndex:
    // CHECK: warm: 30
    // CHECK-NEXT: deoptimize Checks::hotIndex {{.*}}: range_check at {{.*}} frames=1 objects=0 locks=0
    // CHECK-NEXT: changed: ArrayIndexOutOfBoundsException
    // CHECK-NEXT: graph Checks::hotIndex(
    // CHECK-NOT: bet in_range
    // CHECK: call_runtime
    // CHECK-NOT: bet in_range
    // CHECK: settled: 30 ArrayIndexOutOfBoundsException
    static int hotIndex(int[] array, int index) {
        return array[index];
    }

    // CHECK-LABEL: graph Checks::hotLength(
    // CHECK: guard {{.*}}bet in_range@Checks::hotLength:
    // CHECK: warm: 4
    // CHECK-NEXT: deoptimize Checks::hotLength {{.*}}: range_check at {{.*}} frames=1 objects=0 locks=0
    // CHECK-NEXT: changed: NegativeArraySizeException
    // CHECK-NEXT: graph Checks::hotLength(
    // CHECK-NOT: bet in_range
    // CHECK: call_runtime
    // CHECK-NOT: bet in_range
    // CHECK: settled: 4 NegativeArraySizeException
    static int[] hotLength(int length) {
        return new int[length];
    }

    // CHECK-LABEL: graph Checks::hotDivide(
    // CHECK: guard {{.*}}bet non_zero_divisor@Checks::hotDivide:
    // CHECK: warm: 25
    // CHECK-NEXT: deoptimize Checks::hotDivide {{.*}}: div0_check at {{.*}} frames=1 objects=0 locks=0
    // CHECK-NEXT: changed: ArithmeticException
    // CHECK-NEXT: graph Checks::hotDivide(
    // CHECK-NOT: bet non_zero_divisor
    // CHECK: call_runtime
    // CHECK-NOT: bet non_zero_divisor
    // CHECK: settled: 25 ArithmeticException
    static int hotDivide(int divisor) {
        return 100 / divisor;
    }

    // CHECK-LABEL: graph Checks::hotCast(
    // CHECK: guard {{.*}}bet cast_succeeds@Checks::hotCast:
    // CHECK: warm: text
    // CHECK-NEXT: deoptimize Checks::hotCast {{.*}}: class_check at {{.*}} frames=1 objects=0 locks=0
    // CHECK-NEXT: changed: ClassCastException
    // CHECK-NEXT: graph Checks::hotCast(
    // CHECK-NOT: bet cast_succeeds
    // CHECK: call_runtime
    // CHECK-NOT: bet cast_succeeds
    // CHECK: settled: text ClassCastException
    static String hotCast(Object object) {
        return (String) object;
    }

    // CHECK-LABEL: graph Checks::hotStore(
    // CHECK: guard {{.*}}bet store_accepted@Checks::hotStore:
    // CHECK: warm: text
    // CHECK-NEXT: deoptimize Checks::hotStore {{.*}}: array_check at {{.*}} frames=1 objects=0 locks=0
    // CHECK-NEXT: changed: ArrayStoreException
    // CHECK-NEXT: graph Checks::hotStore(
    // CHECK-NOT: bet store_accepted
    // CHECK: call_runtime
    // CHECK-NOT: bet store_accepted
    // CHECK: settled: text ArrayStoreException
    static Object hotStore(Object[] array, Object value) {
        return array[0] = value;
    }

    // CHECK-LABEL: graph Checks::hotHandler(
    // CHECK: invoke Checks::parse {{.*}}bet no_exception@Checks::hotHandler:
    // CHECK-NOT: = catch
    // CHECK: warm: 12
    // CHECK-NEXT: deoptimize Checks::hotHandler {{.*}}: unhandled at {{.*}} frames=1 objects=0 locks=0
    // CHECK-NEXT: changed: -1
    // CHECK-NEXT: graph Checks::hotHandler(
    // CHECK-NOT: bet no_exception
    // CHECK: invoke Checks::parse {{.*}} catches
    // CHECK-NOT: bet no_exception
    // CHECK: = catch
    // CHECK-NOT: bet no_exception
    // CHECK: settled: 12 -1
    static int hotHandler(String text) {
        try {
            return parse(text);
        } catch (NumberFormatException e) {
            return -1;
        }
    }

    static int parse(String text) {
        return Integer.parseInt(text);
    }

    public static void main(String[] args) {
        int[] array = {10, 20, 30};
        String[] strings = new String[1];
        Phases.change(() -> hotNull(array), () -> hotNull(null));
        Phases.change(() -> hotIndex(array, 2), () -> hotIndex(array, 3));
        Phases.change(() -> hotLength(4).length, () -> hotLength(-1));
        Phases.change(() -> hotDivide(4), () -> hotDivide(0));
        Phases.change(() -> hotCast("text"), () -> hotCast(array));
        Phases.change(() -> hotStore(strings, "text"), () -> hotStore(strings, array));
        Phases.change(() -> hotHandler("12"), () -> hotHandler("twelve"));
    }
}
