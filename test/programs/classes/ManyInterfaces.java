// Calls and type tests through ten interfaces of one class each find their own method.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: ManyInterfaces::hot reaches tier 4
public class ManyInterfaces {
    interface A {
        default int a() {
            return 1;
        }
    }
    interface B {
        default int b() {
            return 2;
        }
    }
    interface C extends A {
        default int a() {
            return 3;
        }
    }
    interface D extends B, C {}
    interface E {}
    interface F extends E {}
    interface G extends F {}
    interface H extends G {}
    interface I extends H {}
    interface J extends I {
        int j();
    }

    static class All implements D, J {
        public int j() {
            return 10;
        }
    }

    static class Some implements A, B, E {}

    static class Own implements D, G {
        public int b() {
            return 20;
        }
    }

    static class Last extends Some implements J {
        public int j() {
            return 30;
        }
    }

    static final Object[] OBJECTS = {new All(), new Some(), new Own(), new Last(), "none"};

    static int hot(int i) {
        Object o = OBJECTS[i < 1500 ? 0 : i % 5];
        return (o instanceof J j ? j.j() : 0) + (o instanceof G ? 100 : 0) + ((A) o).a() * 1000 + ((B) o).b() * 10_000;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 2400; i++) {
            try {
                Trace.add(hot(i));
            } catch (RuntimeException e) {
                Trace.addClass(e);
            }
        }
        Trace.print("hot");
    }
}
