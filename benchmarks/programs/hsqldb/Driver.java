import java.sql.*;
import java.util.Random;

/** Books journeys in transactions, and reports on them with joins, in a database in memory. */
public class Driver {
    static final String[] REPORTS = {
        "select s.region, count(*), sum(j.fare) from journey j join station s on s.id = j.origin group by s.region order by 1",
        "select rider, max(fare) from journey where origin < 40 group by rider having count(*) > 2 order by 2 desc, 1 limit 20",
        "select count(*) from station s where exists (select 1 from journey j where j.origin = s.id and j.note like '%77%')"};

    public static void main(String[] args) throws SQLException {
        Random random = new Random(Long.getLong("seed", 1));
        try (Connection connection = DriverManager.getConnection("jdbc:hsqldb:mem:rail"); Statement statement = connection.createStatement()) {
            statement.execute("create table station (id int primary key, region varchar(9))");
            statement.execute("create table journey (id int primary key, rider int, origin int references station, fare decimal(8, 2), note varchar(20))");
            statement.execute("create index by_rider on journey (rider)");
            for (int id = 0; id < 300; id++) statement.execute("insert into station values (" + id + ", 'region " + id % 17 + "')");
            connection.setAutoCommit(false);
            PreparedStatement book = connection.prepareStatement("insert into journey values (?, ?, ?, ? / 100.00, ?)");
            PreparedStatement discount = connection.prepareStatement("update journey set fare = fare * 0.9 where rider = ?");
            long hash = 0;
            for (int id = 1; id <= 60_000; id++) {
                int column = 0;
                for (int value : new int[] {id, random.nextInt(5000), random.nextInt(300), random.nextInt(9000)}) book.setInt(++column, value);
                book.setString(5, "ticket " + random.nextInt(100_000));
                book.execute();
                if (id % 10 == 0) {
                    discount.setInt(1, random.nextInt(5000));
                    discount.execute();
                    if (id % 70 == 0) connection.rollback();
                    else connection.commit();
                }
                if (id % 1000 == 0)
                    for (ResultSet rows = statement.executeQuery(REPORTS[id / 1000 % 3]); rows.next(); )
                        for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) hash = hash * 31 + rows.getString(i).hashCode();
            }
            statement.execute("shutdown");
            System.out.println(hash);
        }
    }
}
