// An object that is hashed only after it has been rebuilt keeps that hash through a collection.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: HashAfterTrap::hot keeps no allocation
// EXPECT: HashAfterTrap::hot traps once for unstable_if
public class HashAfterTrap {
    static boolean hot(int i) {
        Object object = new Object();
        if (i < 3000) return true;
        int hash = object.hashCode();
        if (i % 100 == 0) System.gc();
        return hash == System.identityHashCode(object);
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3400; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
