package dev.hustings.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.actors.OwnSystem;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class SplitAndMergeTest {
    @Test
    @Timeout(60)
    void afterTheMergeEveryBoardHoldsTheNoticesOfBothSides() {
        List<Set<String>> boards = OwnSystem.await(SplitAndMerge::create);

        assertThat(boards).hasSize(5).containsOnly(Set.of("left", "right"));
    }
}
