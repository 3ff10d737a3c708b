package dev.hustings.cluster.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class RestDetectorTest {
    private final RestDetector detector = new RestDetector(3);

    @Test
    void aMessageInFlightIsNotRest() {
        rest(1, List.of(0L, 0L, 1L, 0L), List.of(0L, 0L, 0L, 0L));
        rest(2, List.of(0L, 0L, 0L, 0L), List.of(0L, 0L, 0L, 0L));
        rest(3, List.of(0L, 0L, 0L, 0L), List.of(0L, 0L, 0L, 0L));
        assertThat(detector.isAtRest()).isFalse();

        rest(2, List.of(0L, 0L, 0L, 0L), List.of(0L, 1L, 0L, 0L));
        assertThat(detector.isAtRest()).isTrue();

        detector.ordered(3);
        assertThat(detector.isAtRest()).isFalse();
    }

    @Test
    void totalsThatBalanceByChanceAreNotRest() {
        // Node 2's report is stale: it has since received from 1 and sent to 3, and may still be busy.
        rest(1, List.of(0L, 0L, 1L, 0L), List.of(0L, 0L, 0L, 0L));
        rest(2, List.of(0L, 0L, 0L, 0L), List.of(0L, 0L, 0L, 0L));
        rest(3, List.of(0L, 0L, 0L, 0L), List.of(0L, 0L, 1L, 0L));

        assertThat(detector.isAtRest()).isFalse();
    }

    private void rest(int node, List<Long> sent, List<Long> received) {
        detector.rested(node, new Report.Rest(sent, received));
    }
}
