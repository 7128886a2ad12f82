// A large function of doubles is inlined where it is passed a constant, and gives the same bits as its call does.
//
// RUN: %build
// RUN: %observe -XX:+PrintInlining Formulas | FileCheck %s
public class Formulas {
    static double base = 1.5;
    static double exponent = 2.75;

    // CHECK: graph Formulas::hotConstant(
    // CHECK-NOT: invoke
    // CHECK: Pow::compute {{.*}} inline (hot)
    // CHECK: warm: true
    // CHECK: deoptimize Formulas::hotConstant
    // CHECK: changed: Infinity
    // CHECK: settled: true Infinity
    static double hotConstant(double exponent) {
        return StrictMath.pow(1.5, exponent);
    }

    // CHECK: graph Formulas::hotVariable(
    // CHECK: invoke java.lang.FdLibm$Pow::compute
    // CHECK: Pow::compute {{.*}} no inline (too large)
    // CHECK: warm: true
    static double hotVariable(double base, double exponent) {
        return StrictMath.pow(base, exponent);
    }

    public static void main(String[] args) {
        double interpreted = StrictMath.pow(base, exponent);
        Phases.change(() -> hotConstant(exponent) == interpreted, () -> hotConstant(1e10));
        Phases.warm(() -> hotVariable(base, exponent) == interpreted);
    }
}
