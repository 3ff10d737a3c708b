package dev.hustings.layers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.random.Dice;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class IntSetTest {
    @Test
    void behavesLikeASetOfIntegersAcrossWordBoundaries() {
        var dice = new Dice(1, "sets");
        for (int round = 0; round < 300; round++) {
            NavigableSet<Integer> left = draw(dice);
            NavigableSet<Integer> right = draw(dice);
            IntSet a = of(left.stream());
            IntSet b = of(right.stream());
            int one = dice.below(140);

            assertThat(a.union(b)).isEqualTo(of(Stream.concat(left.stream(), right.stream())));
            assertThat(a.intersection(b)).isEqualTo(of(left.stream().filter(right::contains)));
            assertThat(a.minus(b)).isEqualTo(of(left.stream().filter(member -> !right.contains(member))));
            assertThat(a.containsAll(b)).isEqualTo(left.containsAll(right));
            assertThat(a.with(one).without(one)).isEqualTo(of(left.stream().filter(member -> member != one)));
            assertThat(a.contains(one)).isEqualTo(left.contains(one));
            assertThat(a.filter(right::contains)).isEqualTo(a.intersection(b));
            assertThat(a.after(one)).isEqualTo(Objects.requireNonNullElse(left.higher(one), -1));
            assertThat(a.size()).isEqualTo(left.size());
            assertThat(a.first()).isEqualTo(left.isEmpty() ? -1 : left.first());
        }
    }

    private static NavigableSet<Integer> draw(Dice dice) {
        return Stream.generate(() -> 60 + dice.below(8) * 10)
                .limit(dice.below(5))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static IntSet of(Stream<Integer> members) {
        return IntSet.of(members.mapToInt(Integer::intValue));
    }
}
