package scheme;

import hunch.Speculation.ForceInline;

public final class Flonum {
    final double value;

    @ForceInline Flonum(double value) { this.value = value; }

    private long bits() { return Double.doubleToLongBits(value); }

    @Override public boolean equals(Object other) { return other instanceof Flonum && ((Flonum) other).bits() == bits(); }
    @Override public int hashCode() { return (int) (bits() ^ bits() >>> 32); }
}
