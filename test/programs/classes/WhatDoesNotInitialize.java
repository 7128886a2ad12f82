// Casts, array creation, class constants and inherited statics leave a class uninitialized in compiled code.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: WhatDoesNotInitialize::hot reaches tier 4
public class WhatDoesNotInitialize {
    static class Parent {
        static int inherited = Trace.note(1);
    }

    static class Child extends Parent {
        static {
            System.out.println("Child");
        }
    }

    static int hot(int i) {
        Object array = new Child[1];
        Object type = Child.class;
        return (array instanceof Child ? 1 : 0) + (array instanceof Parent[] ? 2 : 0) + (type == null ? 4 : 0)
                + Child.inherited;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 2000; i++) Trace.add(hot(i));
        Trace.print("before");
        new Child();
    }
}
