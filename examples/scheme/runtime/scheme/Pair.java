package scheme;

import hunch.Speculation.ForceInline;

public final class Pair {
    Object car;
    Object cdr;

    @ForceInline Pair(Object car, Object cdr) {
        this.car = car;
        this.cdr = cdr;
    }
}
