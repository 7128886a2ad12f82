/** Short-lived objects: a ray tracer whose vector arithmetic makes a new object at every step. */
public class RayTracer extends Benchmark {
    record Vec(double x, double y, double z) {
        Vec plus(Vec other) {
            return new Vec(x + other.x, y + other.y, z + other.z);
        }

        Vec minus(Vec other) {
            return new Vec(x - other.x, y - other.y, z - other.z);
        }

        Vec times(double factor) {
            return new Vec(x * factor, y * factor, z * factor);
        }

        double dot(Vec other) {
            return x * other.x + y * other.y + z * other.z;
        }

        Vec unit() {
            return times(1 / Math.sqrt(dot(this)));
        }
    }

    record Ray(Vec origin, Vec direction) {
        Vec at(double distance) {
            return origin.plus(direction.times(distance));
        }
    }

    record Sphere(Vec centre, double radius, Vec colour) {
        /** Returns a negative number if the ray misses. */
        double distanceAlong(Ray ray) {
            Vec offset = centre.minus(ray.origin());
            double closest = offset.dot(ray.direction());
            double discriminant = closest * closest - offset.dot(offset) + radius * radius;
            return discriminant < 0 ? -1 : closest - Math.sqrt(discriminant);
        }
    }

    record Hit(Sphere sphere, double distance) {}

    private static final int SIZE = 96;
    private static final double EPSILON = 1e-6;
    private static final Vec SKY = new Vec(0.2, 0.3, 0.5);
    private static final Vec LIGHT = new Vec(1, 2, -1).unit();

    private final Sphere[] scene = new Sphere[12];

    RayTracer() {
        super(8, -1_075_419_595_535_013_316L);
        Rng rng = new Rng(5);
        scene[0] = new Sphere(new Vec(0, -1002, 0), 1000, new Vec(0.8, 0.8, 0.8));
        for (int i = 1; i < scene.length; i++) {
            Vec centre = new Vec(rng.nextDouble() * 8 - 4, rng.nextDouble() * 4 - 1, 6 + rng.nextDouble() * 5);
            scene[i] = new Sphere(centre, 0.5 + rng.nextDouble(), new Vec(rng.nextDouble(), rng.nextDouble(), 0.5));
        }
    }

    private Hit nearestHit(Ray ray) {
        Hit nearest = null;
        for (Sphere sphere : scene) {
            double distance = sphere.distanceAlong(ray);
            if (distance > EPSILON && (nearest == null || distance < nearest.distance())) {
                nearest = new Hit(sphere, distance);
            }
        }
        return nearest;
    }

    private Vec trace(Ray ray, int bounces) {
        Hit hit = nearestHit(ray);
        if (hit == null) {
            return SKY;
        }
        Vec point = ray.at(hit.distance());
        Vec normal = point.minus(hit.sphere().centre()).unit();
        boolean lit = nearestHit(new Ray(point, LIGHT)) == null;
        Vec colour = hit.sphere().colour().times(0.1 + (lit ? Math.max(0, normal.dot(LIGHT)) : 0));
        if (bounces == 0) {
            return colour;
        }
        Vec reflected = ray.direction().minus(normal.times(2 * ray.direction().dot(normal)));
        return colour.times(0.7).plus(trace(new Ray(point, reflected), bounces - 1).times(0.3));
    }

    @Override
    long round() {
        long hash = 0;
        for (int row = 0; row < SIZE; row++) {
            for (int column = 0; column < SIZE; column++) {
                Vec direction = new Vec((double) column / SIZE - 0.5, 0.5 - (double) row / SIZE, 1).unit();
                Vec colour = trace(new Ray(new Vec(0, 0, 0), direction), 3).times(255);
                hash = hash * 31 + ((int) colour.x() << 16 | (int) colour.y() << 8 | (int) colour.z());
            }
        }
        return hash;
    }

    public static void main(String[] args) {
        new RayTracer().measure(args);
    }
}
