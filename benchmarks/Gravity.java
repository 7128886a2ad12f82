/** Numeric loops over fields: integrates the orbits of a small star cluster. */
public class Gravity extends Benchmark {
    static final class Star {
        final double mass;
        double x, y, z;
        double vx, vy, vz;

        Star(Rng rng) {
            mass = 0.5 + rng.nextDouble();
            x = rng.nextDouble() * 10;
            y = rng.nextDouble() * 10;
            z = rng.nextDouble() * 10;
        }
    }

    private static final double STEP = 0.002;
    private static final double SOFTENING = 0.01;

    Gravity() {
        super(10, 5_732_980_712_626_809_441L);
    }

    private static void attract(Star a, Star b) {
        double dx = b.x - a.x;
        double dy = b.y - a.y;
        double dz = b.z - a.z;
        double squared = dx * dx + dy * dy + dz * dz + SOFTENING;
        double pull = STEP / (squared * Math.sqrt(squared));
        a.vx += dx * b.mass * pull;
        a.vy += dy * b.mass * pull;
        a.vz += dz * b.mass * pull;
        b.vx -= dx * a.mass * pull;
        b.vy -= dy * a.mass * pull;
        b.vz -= dz * a.mass * pull;
    }

    private static void advance(Star[] stars) {
        for (int i = 0; i < stars.length; i++) {
            for (int j = i + 1; j < stars.length; j++) {
                attract(stars[i], stars[j]);
            }
        }
        for (Star star : stars) {
            star.x += star.vx * STEP;
            star.y += star.vy * STEP;
            star.z += star.vz * STEP;
        }
    }

    @Override
    long round() {
        Rng rng = new Rng(13);
        Star[] stars = new Star[24];
        for (int i = 0; i < stars.length; i++) {
            stars[i] = new Star(rng);
        }
        for (int step = 0; step < 800; step++) {
            advance(stars);
        }
        long hash = 0;
        double momentum = 0;
        for (Star star : stars) {
            momentum += star.mass * star.vx;
            hash = hash * 31 + Double.doubleToLongBits(star.x + star.y + star.z);
        }
        check(Math.abs(momentum) < 1e-9, "momentum is not conserved");
        return hash;
    }

    public static void main(String[] args) {
        new Gravity().measure(args);
    }
}
