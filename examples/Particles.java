/**
 * A program that changes its mind. For the first half of the run every particle moves in a {@code Spring}, and a JIT
 * does well to bet on that: with the call inlined, none of the vectors below needs to exist. Then comes a
 * {@code Vortex}, and the bet fails in the middle of a step.
 */
public class Particles {
    record Vec(double x, double y) {
        Vec plus(Vec other) {
            return new Vec(x + other.x, y + other.y);
        }

        Vec times(double factor) {
            return new Vec(x * factor, y * factor);
        }
    }

    interface Field {
        Vec forceAt(Vec position);
    }

    static final class Spring implements Field {
        @Override
        public Vec forceAt(Vec position) {
            return position.times(-1);
        }
    }

    static final class Vortex implements Field {
        @Override
        public Vec forceAt(Vec position) {
            return new Vec(-0.1 * position.y() - position.x(), 0.1 * position.x() - position.y());
        }
    }

    static final class Particle {
        private static final double TICK = 0.001;
        private final double mass;
        private double x, y, vx, vy;

        Particle(int seed) {
            mass = 1 + seed % 3;
            x = seed % 37;
            y = seed % 41;
        }

        private Vec acceleration(Field field, Vec position) {
            return field.forceAt(position).times(1 / mass);
        }

        void step(Field field) {
            Vec position = new Vec(x, y);
            Vec velocity = new Vec(vx, vy).plus(acceleration(field, position).times(TICK));
            Vec next = position.plus(velocity.times(TICK));
            x = next.x();
            y = next.y();
            vx = velocity.x();
            vy = velocity.y();
        }

        double energy() {
            return mass * (vx * vx + vy * vy) / 2;
        }
    }

    static void advance(Particle[] particles, Field field) {
        for (Particle particle : particles) {
            particle.step(field);
        }
    }

    public static void main(String[] args) {
        Particle[] particles = new Particle[1000];
        for (int i = 0; i < particles.length; i++) {
            particles[i] = new Particle(i);
        }
        for (Field field : new Field[] {new Spring(), new Vortex()}) {
            for (int tick = 0; tick < 600; tick++) {
                advance(particles, field);
            }
            double energy = 0;
            for (Particle particle : particles) {
                energy += particle.energy();
            }
            System.out.println("energy after " + field.getClass().getName() + ": " + Math.round(energy));
        }
    }
}
