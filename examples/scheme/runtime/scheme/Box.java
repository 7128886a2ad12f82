package scheme;

import hunch.Speculation.ForceInline;

/** Holds a variable that closures share, and that changes after they are made. */
public final class Box {
    public Object value;

    @ForceInline public static Box of(Object value) {
        Box box = new Box();
        box.value = value;
        return box;
    }
}
