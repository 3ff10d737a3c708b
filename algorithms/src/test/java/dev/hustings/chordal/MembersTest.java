package dev.hustings.chordal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.random.Dice;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MembersTest {
    private static Members of(int ringSize, int first, int... others) {
        Members members = Members.alone(ringSize).seenFrom(-first);
        for (int offset : others) {
            members = members.plus(Members.alone(ringSize).seenFrom(-offset));
        }
        return members;
    }

    @Test
    void agreesWithABitmapThroughUnionsAndRotations() {
        var dice = new Dice(1, "members");
        for (int size = 1; size <= 1500; size += size < 60 ? 1 : 350) {
            List<Members> sets = new ArrayList<>();
            List<BitSet> bitmaps = new ArrayList<>();
            for (int position = 0; position < size; position++) {
                sets.add(of(size, position));
                bitmaps.add(new BitSet());
                bitmaps.get(position).set(position);
            }
            while (sets.size() > 1) {
                int gone = dice.below(sets.size());
                Members other = sets.remove(gone);
                BitSet bits = bitmaps.remove(gone);
                int kept = dice.below(sets.size());
                int viewer = dice.below(size);
                Members union = sets.get(kept).seenFrom(viewer).plus(other.seenFrom(viewer));
                bits.or(bitmaps.get(kept));

                assertThat(union.positions(viewer).toArray())
                        .isEqualTo(bits.stream().toArray());
                assertThat(union.count()).isEqualTo(bits.cardinality());
                assertThat(other.seenFrom(viewer).plus(sets.get(kept).seenFrom(viewer)))
                        .isEqualTo(union);
                assertThat(IntStream.range(0, size)
                                .filter(at -> union.contains(at - viewer))
                                .toArray())
                        .isEqualTo(bits.stream().toArray());
                sets.set(kept, union.seenFrom(-viewer));
                bitmaps.set(kept, bits);
            }
            assertThat(sets.get(0).places().size()).isOne();
        }
    }

    @Test
    void equalityLooksAtOffsetsAndNotAtFrames() {
        assertThat(of(8, 0, 1, 7, 4)).isEqualTo(of(8, 4, 7, 1, 0)).hasSameHashCodeAs(of(8, 4, 7, 1, 0));
        assertThat(of(8, 0, 4).seenFrom(4)).isEqualTo(of(8, 0, 4));
        assertThat(of(8, 0, 1, 4))
                .isNotEqualTo(of(8, 0, 1, 5))
                .isNotEqualTo(of(8, 0, 1, 4).seenFrom(1))
                .isNotEqualTo(of(8, 0, 1, 4, 5))
                .isNotEqualTo(of(9, 0, 1, 4));
    }

    @Test
    void aUnionCountsCommonMembersOnce() {
        assertThat(of(9, 0, 1, 3, 5, 8).plus(of(9, 1, 2, 3, 4, 8))).isEqualTo(of(9, 8, 0, 1, 2, 3, 4, 5));
    }

    @Test
    void aHopSharesTheRunsOfTheSet() {
        Members members = of(1_000_000, 0, 5, 999_999);

        assertThat(members.seenFrom(123_456).places()).isSameAs(members.places());
    }

    @Test
    void aStreakGoesOnPastTheEndOfTheFrame() {
        assertThat(of(8, 0, 1, 6, 7).streakFrom(6)).isEqualTo(4);
    }

    @Test
    void showsItsFirstStretches() {
        assertThat(of(9, 7, 0, 1, 2, 4, 8)).hasToString("{0..2, 4, 7..8}");
        assertThat(of(20, 0, 2, 4, 6, 8, 10, 12)).hasToString("{0, 2, 4, 6, 8, 10, ... 7 in all}");
    }
}
