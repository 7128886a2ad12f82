import java.util.*;
import org.apache.commons.math3.fraction.BigFraction;
import org.apache.commons.math3.linear.*;
import org.apache.commons.math3.ml.clustering.*;
import org.apache.commons.math3.ml.distance.EuclideanDistance;
import org.apache.commons.math3.optim.linear.*;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.random.*;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.apache.commons.math3.transform.*;

/** Decomposes matrices, solves linear programs, clusters points and transforms signals, with Commons Math. */
public class Driver {
    static final int SEED = Integer.getInteger("seed", 1);

    static double[] vector(RandomGenerator random, int length) {
        double[] values = new double[length];
        Arrays.setAll(values, i -> random.nextDouble());
        return values;
    }

    static double round(RandomGenerator random) {
        double[][] rows = new double[60][];
        Arrays.setAll(rows, i -> vector(random, 60));
        RealMatrix matrix = MatrixUtils.createRealMatrix(rows);
        double sum = new SingularValueDecomposition(matrix).getNorm() + new EigenDecomposition(matrix.add(matrix.transpose())).getRealEigenvalue(0);

        List<LinearConstraint> limits = Arrays.stream(rows).map(row -> new LinearConstraint(row, Relationship.LEQ, 10)).toList();
        sum += new SimplexSolver().optimize(new LinearObjectiveFunction(vector(random, 60), 0), new LinearConstraintSet(limits),
                                            GoalType.MAXIMIZE, new NonNegativeConstraint(true)).getValue();

        List<DoublePoint> points = new ArrayList<>();
        for (int i = 0; i < 1500; i++) points.add(new DoublePoint(vector(random, 3)));
        sum += new KMeansPlusPlusClusterer<DoublePoint>(8, 20, new EuclideanDistance(), random).cluster(points).get(0).getPoints().size();

        DescriptiveStatistics spectrum = new DescriptiveStatistics();
        for (var bin : new FastFourierTransformer(DftNormalization.UNITARY).transform(vector(random, 1 << 14), TransformType.FORWARD))
            spectrum.addValue(bin.abs());
        BigFraction series = BigFraction.ZERO;
        for (int i = 1; i < 150; i++) series = series.add(new BigFraction(random.nextInt(9), i));
        return sum + spectrum.getPercentile(90) + spectrum.getSkewness() + series.doubleValue();
    }

    public static void main(String[] args) {
        RandomGenerator random = new Well19937c(SEED);
        double sum = 0;
        for (int i = 0; i < 100; i++) sum += round(random);
        System.out.println(Math.round(sum * 1000));
    }
}
