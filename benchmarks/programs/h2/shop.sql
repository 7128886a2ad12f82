CREATE TABLE item(id INT PRIMARY KEY, name VARCHAR(30), cents INT CHECK (cents > 0));
CREATE TABLE sale(id INT PRIMARY KEY, item INT REFERENCES item, sold DATE, amount INT);
INSERT INTO item SELECT X, 'item ' || MOD(X * 31, 997), 50 + MOD(X * X, 9000) FROM SYSTEM_RANGE(1, 2000);
INSERT INTO sale SELECT X, 1 + MOD(X * 7919, 2000), DATEADD(DAY, MOD(X, 700), DATE '2020-01-01'), 1 + MOD(X, 6) FROM SYSTEM_RANGE(1, 40000);
UPDATE item SET cents = cents + 10 WHERE name LIKE '%7%';
SELECT EXTRACT(MONTH FROM s.sold) AS m, SUM(s.amount * i.cents) FROM sale s JOIN item i ON i.id = s.item GROUP BY m ORDER BY m;
SELECT i.name, SUM(s.amount) AS n FROM item i JOIN sale s ON s.item = i.id GROUP BY i.name ORDER BY n DESC, i.name LIMIT 3;
DELETE FROM sale WHERE amount = 1;
SELECT COUNT(DISTINCT item) FROM sale;
