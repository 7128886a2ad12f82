;; Groups made-up words by their letters, and ranks the pairs of neighbours.
(require '[clojure.string :as str])

(defn word [n]
  (str/join (map #(nth "aeioustnr" (mod (quot (* n n 31) %) 9)) (take (+ 3 (mod n 4)) [1 7 53 401 3001 20011]))))

(let [words (mapv word (range 60000))
      anagrams (group-by (comp str/join sort) (distinct words))
      pairs (reduce (fn [counts [a b]] (update-in counts [(first a) (last b)] (fnil inc 0))) {} (partition 2 1 words))]
  (println (count anagrams) (apply max (map count (vals anagrams))))
  (println (take 5 (sort (for [[a counts] pairs, [b n] counts] [(- n) a b])))))
