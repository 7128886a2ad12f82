// Each way in which an abstract class or an interface can get a second implementation, under a waiting caller.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// OPTIONS(tier4): -XX:CompileCommand=dontinline,OnlyImplementation$*::make
// EXPECT: OnlyImplementation::ofAbstract bets on only_target
// EXPECT: OnlyImplementation::ofInherited bets on only_target
// EXPECT: OnlyImplementation::ofDefault traps once for invalidated
public class OnlyImplementation {
    abstract static class Shape {
        abstract int sides();

        static Shape make(boolean late) {
            return late ? (Shape) Square.create() : (Shape) Triangle.create();
        }
    }

    static class Triangle extends Shape {
        int sides() { return 3; }
        static Object create() { return new Triangle(); }
    }

    static class Square extends Shape {
        int sides() { return 4; }
        static Object create() { return new Square(); }
    }

    interface Sized {
        int size();

        static Sized make(boolean late) {
            return (Sized) (late ? Heir.create() : new Small());
        }
    }

    static class Small implements Sized {
        public int size() { return 1; }
    }

    /** It does not implement the interface, but its heir does, with no method of its own. */
    static class Unrelated {
        public int size() { return 2; }
    }

    static class Heir extends Unrelated implements Sized {
        static Object create() { return new Heir(); }
    }

    interface Greeter {
        default int greet() { return 5; }

        static Greeter make(boolean late) {
            return (Greeter) (late ? LoudOne.create() : new Plain());
        }
    }

    static class Plain implements Greeter {}

    interface Loud extends Greeter {
        default int greet() { return 6; }
    }

    static class LoudOne extends Plain implements Loud {
        static Object create() { return new LoudOne(); }
    }

    static int ofAbstract(boolean late) { return Shape.make(late).sides(); }
    static int ofInherited(boolean late) { return Sized.make(late).size(); }
    static int ofDefault(boolean late) { return Greeter.make(late).greet(); }
    static int ofDefaultThroughClass(boolean late) { return ((Plain) Greeter.make(late)).greet(); }

    public static void main(String[] args) {
        for (int i = 0; i < 3000; i++) {
            boolean late = i >= 1500 && i % 2 == 0;
            Trace.add(ofAbstract(late));
            Trace.add(ofInherited(late));
            Trace.add(ofDefault(late));
            Trace.add(ofDefaultThroughClass(late));
        }
        Trace.print("calls");
    }
}
