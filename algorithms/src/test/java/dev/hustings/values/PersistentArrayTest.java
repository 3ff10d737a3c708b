package dev.hustings.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.random.Dice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PersistentArrayTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 31, 32, 33, 1024, 1025, 1100})
    void agreesWithAPlainListAndLeavesEarlierCopiesAlone(int size) {
        var dice = new Dice(size, "array");
        PersistentArray<Integer> blank = PersistentArray.filled(size, 0);
        PersistentArray<Integer> array = blank;
        List<Integer> plain = new ArrayList<>(Collections.nCopies(size, 0));
        for (int change = 1; change <= 40; change++) {
            int index = change == 1 ? size - 1 : dice.below(size);
            array = array.with(index, change);
            plain.set(index, change);
        }
        List<Integer> visited = new ArrayList<>();
        array.forEach(visited::add);
        List<Integer> differing = new ArrayList<>();
        array.forEachDifference(blank, differing::add);

        assertThat(visited).isEqualTo(plain);
        assertThat(array).isEqualTo(plain).hasSameHashCodeAs(plain).isEqualTo(PersistentArray.copyOf(plain));
        assertThat(blank).containsOnly(0).isNotEqualTo(array);
        assertThat(differing)
                .isEqualTo(IntStream.range(0, size)
                        .filter(index -> plain.get(index) != 0)
                        .boxed()
                        .toList());
        assertThatThrownBy(() -> blank.get(size)).isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void aMergeAsksOnlyWhereTheTwoDiffer() {
        PersistentArray<Integer> common = PersistentArray.filled(2000, 5);
        PersistentArray<Integer> one = common.with(3, 9).with(1500, 1);
        List<Integer> asked = new ArrayList<>();

        PersistentArray<Integer> merged = one.merge(common.with(4, 7), (mine, theirs) -> {
            asked.add(mine);
            return Math.max(mine, theirs);
        });

        assertThat(merged).isEqualTo(common.with(3, 9).with(4, 7));
        assertThat(asked).containsExactly(9, 5, 1);
        assertThat(one.get(4)).isEqualTo(5);
    }

    @Test
    void mayBeEmpty() {
        assertThat(PersistentArray.copyOf(List.of())).isEmpty();
    }
}
