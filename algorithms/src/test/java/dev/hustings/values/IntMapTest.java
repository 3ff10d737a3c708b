package dev.hustings.values;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.random.Dice;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class IntMapTest {
    @Test
    void behavesLikeASortedMapAtEveryDepthAndLeavesEarlierValuesAlone() {
        var dice = new Dice(1, "maps");
        for (int bound : List.of(3, 17, 300, 70_000, Integer.MAX_VALUE)) {
            SortedMap<Integer, Integer> expected = new TreeMap<>();
            IntMap<Integer> map = IntMap.empty();
            for (int value = 0; value < 60; value++) {
                int key = dice.below(1 + dice.below(bound));
                IntMap<Integer> before = map;
                map = map.with(key, value);

                assertThat(before).isEqualTo(expected);
                expected.put(key, value);
                assertThat(map).containsExactlyEntriesOf(expected).hasSameHashCodeAs(expected);
                assertThat(map.at(key + 1)).isEqualTo(expected.get(key + 1));
                assertThat(map.at(-1)).isNull();
            }
            assertThat(IntMap.copyOf(expected)).isEqualTo(map);
        }
    }
}
