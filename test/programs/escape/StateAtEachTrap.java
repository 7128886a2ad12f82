// Each guard rebuilds an object with the fields that it had at that moment, not with later ones.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: StateAtEachTrap::hot keeps no allocation
// EXPECT: StateAtEachTrap::hot traps 3 times for unstable_if
public class StateAtEachTrap {
    int value;

    static int hot(int i) {
        StateAtEachTrap box = new StateAtEachTrap();
        if (i == 1500) Trace.add(box.value);
        box.value = i;
        if (i == 2200) Trace.add(box.value);
        box.value *= 3;
        if (i == 2900) Trace.add(box.value);
        box.value++;
        return box.value;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3400; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
