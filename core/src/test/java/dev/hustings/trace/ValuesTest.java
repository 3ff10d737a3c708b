package dev.hustings.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ValuesTest {
    record Key(long id, boolean odd) {}

    @SuppressWarnings("ArrayRecordComponent") // Users do write such records.
    record Note(Key key, Set<String> names, int[] counts) {}

    @Test
    void aDescriptionDependsOnNeitherHashOrderNorAddresses() {
        assertThat(Values.describe(new Note(new Key(3, true), Set.of("b", "c", "a"), new int[] {1, 2})))
                .isEqualTo("Note[key=Key[id=3, odd=true], names={a, b, c}, counts=[1, 2]]");
    }

    @Test
    void anAlterationCanBeToldAsTextAndMadeAgain() {
        Map<String, String> changes = Changes.between(new Key(3, true), new Key(9, true));

        assertThat(changes).isEqualTo(Map.of("id", "9"));
        assertThat(Changes.apply(new Key(3, true), changes)).isEqualTo(new Key(9, true));
    }
}
