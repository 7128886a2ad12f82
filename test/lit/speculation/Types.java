// Bets on the classes that a call or a type test has seen.
//
// RUN: %build
// RUN: %observe Types | FileCheck %s
// RUN: %stats 'deoptimizations.total == 3'
// RUN: %stats 'deoptimizations.by_reason.class_check == 2'
// RUN: %stats 'deoptimizations.by_reason.bimorphic == 1'
//
// RUN: %observe -XX:-UseTypeProfile Types | FileCheck %s --check-prefix=NO-PROFILE \
// RUN:   --implicit-check-not=morphic_call --implicit-check-not=profiled_type
// RUN: %stats 'deoptimizations.total == 0'
// NO-PROFILE: dispatch Types$Shape::sides
// NO-PROFILE: settled: 3 4
// NO-PROFILE: settled: 7 5
// NO-PROFILE: settled: true false
//
// RUN: %observe -XX:-Inline Types | FileCheck %s --check-prefix=NO-INLINE
// NO-INLINE: bet monomorphic_call
// NO-INLINE: invoke Types$Triangle::sides
// NO-INLINE: warm: 3
public class Types {
    interface Shape {
        int sides();
    }

    static class Triangle implements Shape {
        public int sides() {
            return 3;
        }
    }

    static class Square implements Shape {
        public int sides() {
            return 4;
        }
    }

    static class Pentagon implements Shape {
        public int sides() {
            return 5;
        }
    }

    // CHECK-LABEL: graph Types::hotOne(
    // CHECK: guard {{.*}}bet monomorphic_call@Types::hotOne:
    // CHECK-NEXT: return 3
    // CHECK: warm: 3
    // CHECK-NEXT: deoptimize Types::hotOne {{.*}}: class_check at {{.*}} frames=1 objects=0 locks=0
    // CHECK-NEXT: changed: 4
    // CHECK-NEXT: graph Types::hotOne(
    // CHECK-NOT: bet monomorphic_call
    // CHECK: bet bimorphic_call
    // CHECK-NOT: bet monomorphic_call
    // CHECK: settled: 3 4
    static int hotOne(Shape shape) {
        return shape.sides();
    }

    // CHECK-LABEL: graph Types::hotTwo(
    // CHECK: guard {{.*}}bet bimorphic_call@Types::hotTwo:
    // CHECK-NOT: invoke
    // CHECK: warm: 7
    // CHECK-NEXT: deoptimize Types::hotTwo {{.*}}: bimorphic at {{.*}} frames=1 objects=0 locks=0
    // CHECK-NEXT: changed: 5
    // CHECK-NEXT: graph Types::hotTwo(
    // CHECK-NOT: bet bimorphic_call
    // CHECK: dispatch Types$Shape::sides
    // CHECK-NOT: bet bimorphic_call
    // CHECK: settled: 7 5
    static int hotTwo(Shape shape) {
        return shape.sides();
    }

    // CHECK-LABEL: graph Types::hotTest(
    // CHECK: guard {{.*}}bet profiled_type@Types::hotTest:
    // CHECK-NEXT: return 1
    // CHECK: warm: true
    // CHECK-NEXT: deoptimize Types::hotTest {{.*}}: class_check at {{.*}} frames=1 objects=0 locks=0
    // CHECK-NEXT: changed: false
    // CHECK-NEXT: graph Types::hotTest(
    // CHECK-NOT: bet profiled_type
    // CHECK: instance_of Types$Shape
    // CHECK-NOT: bet profiled_type
    // CHECK: settled: true false
    static boolean hotTest(Object object) {
        return object instanceof Shape;
    }

    public static void main(String[] args) {
        Shape triangle = new Triangle();
        Shape square = new Square();
        Shape pentagon = new Pentagon();
        Phases.change(() -> hotOne(triangle), () -> hotOne(square));
        Phases.change(() -> hotTwo(triangle) + hotTwo(square), () -> hotTwo(pentagon));
        Phases.change(() -> hotTest(triangle), () -> hotTest("text"));
    }
}
