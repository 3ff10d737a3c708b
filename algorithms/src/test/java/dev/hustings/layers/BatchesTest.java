package dev.hustings.layers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class BatchesTest {
    private static final List<Integer> WEIGHTS = List.of(2, 3, 9, 1, 4, 1);

    @Test
    void aBatchIsTheLongestRunWithinTheLimitAndAHeavierItemGoesAlone() {
        assertThat(Batches.cut(WEIGHTS, weight -> weight, 5))
                .containsExactly(List.of(2, 3), List.of(9), List.of(1, 4), List.of(1));
    }

    @Test
    void oneBatchCanBeTakenFromAnywhere() {
        assertThat(Batches.first(WEIGHTS, 2, weight -> weight, 5)).containsExactly(9);
        assertThat(Batches.first(WEIGHTS, 3, weight -> weight, 5)).containsExactly(1, 4);
        assertThat(Batches.first(WEIGHTS, 6, weight -> weight, 5)).isEmpty();
    }
}
