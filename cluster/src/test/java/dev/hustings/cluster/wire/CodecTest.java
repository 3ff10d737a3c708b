package dev.hustings.cluster.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.election.Leader;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.protocol.Declare;
import dev.hustings.topology.Port;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.example.chat.Order;
import org.example.money.Price;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.pcollections.AmortizedPQueue;
import org.pcollections.ConsPStack;
import org.pcollections.HashTreePBag;
import org.pcollections.HashTreePMap;
import org.pcollections.HashTreePSet;
import org.pcollections.OrderedPMap;
import org.pcollections.OrderedPSet;
import org.pcollections.PSet;
import org.pcollections.PStack;
import org.pcollections.PVector;
import org.pcollections.TreePMap;
import org.pcollections.TreePSet;
import org.pcollections.TreePVector;

class CodecTest {
    private final Codec codec = new Codec(new Vocabulary());

    record Box(Object content) {}

    record Plain(int count, long id, boolean flag, double share, char letter, String absent) {}

    record Persistent(PVector<Long> log, PStack<String> path, TreePMap<Integer, PSet<Long>> votes) {}

    record Concrete(ArrayList<Integer> list, HashSet<Integer> set) {}

    record Moods(EnumSet<Mood> moods) {}

    record Tally(EnumMap<Mood, Integer> counts) {}

    record Waiting(Deque<Integer> line) {}

    record Positive(int value) {
        Positive {
            Text.inRange("the value", value, 1, 100);
        }
    }

    enum Mood {
        CALM,
        ANGRY {
            @Override
            public String toString() {
                return "!";
            }
        }
    }

    static final class NoRecord {}

    static Stream<Object> values() {
        return Stream.of(
                new Plain(Integer.MIN_VALUE, Long.MAX_VALUE, true, -0.5, '\uffff', null),
                new Declare<>(new Leader(Long.MIN_VALUE)),
                List.of(Mood.ANGRY, Mood.CALM, Mood.ANGRY, (short) -3, (byte) 4, 1.5f, "Zürich 東京"),
                List.of(Duration.ofNanos(-1), Instant.EPOCH, new UUID(-1, 2), BigInteger.TEN.pow(30), BigDecimal.TEN),
                List.of(Optional.empty(), Optional.of(1L), OptionalInt.of(-2), OptionalLong.empty()),
                Map.of(Port.of(1), Set.of(1, 2), Port.of(99), new TreeSet<>(Set.of(3))),
                new Persistent(
                        TreePVector.from(List.of(1L, 2L)),
                        ConsPStack.from(List.of("a", "b")),
                        TreePMap.singleton(1, HashTreePSet.singleton(7L))),
                List.of(TreePSet.of(3, 1), OrderedPSet.singleton(1), OrderedPMap.singleton(1, 2)),
                List.of(HashTreePMap.singleton("k", 1), HashTreePBag.from(List.of(1, 1))),
                List.of("\uD83D", "?\uDE00?", "\uDE00\uD83D", "whole \uD83D\uDE00?", ""),
                new Concrete(new ArrayList<>(List.of(1)), new HashSet<>(Set.of(2))),
                BitSet.valueOf(new long[] {5, 0, 9}),
                new byte[] {1, -1},
                new int[] {Integer.MIN_VALUE, 0},
                new long[] {Long.MIN_VALUE, 1});
    }

    @ParameterizedTest
    @MethodSource("values")
    void carriesRecordsEnumsAndCollections(Object value) {
        assertThat(codec.decode(codec.encode(value), Object.class)).isEqualTo(value);
    }

    @Test
    void keepsTheOrderOfQueuesAndSets() {
        Object sent = List.of(AmortizedPQueue.empty().plus(3).plus(1), new LinkedHashSet<>(List.of(9, 2, 5)));

        assertThat(codec.decode(codec.encode(sent), Object.class)).hasToString("[[3, 1], [9, 2, 5]]");
    }

    @Test
    void theBytesOfVersionOneNeverChange() {
        byte[] bytes = codec.encode(List.of(-1L, "a", true));

        assertThat(Arrays.copyOf(bytes, bytes.length - 4)).containsExactly('H', 1, 30, 3, 2, 1, 6, 1, 'a', 4, 1);
    }

    @Test
    void aNameOutsideTheVocabularyNeverReachesAClassLoader() {
        List<String> asked = new ArrayList<>();
        ClassLoader watching = new ClassLoader(getClass().getClassLoader()) {
            @Override
            public Class<?> loadClass(String name) throws ClassNotFoundException {
                asked.add(name);
                return super.loadClass(name);
            }
        };
        var reader = new Codec(new Vocabulary().admitPackage("org.example.chat", watching));

        for (String name : List.of(Price.class.getName(), "java.lang.Thread$State", "[Lorg.example.chat.Order;")) {
            assertThatThrownBy(() -> reader.decode(naming(name), Object.class))
                    .isInstanceOf(MalformedException.class)
                    .hasMessageContaining("not among the types");
        }
        assertThat(asked).isEmpty();
    }

    @Test
    void aClassThatIsNoRecordIsNeverBuilt() {
        assertThatThrownBy(() -> codec.decode(naming(NoRecord.class.getName()), Object.class))
                .hasMessageContaining("neither a record nor an enum");
    }

    @Test
    void anAdmittedRecordBringsTheTypesItDeclares() {
        var order = new Order(List.of(new Price(5)));
        Supplier<Codec> fresh = () -> new Codec(new Vocabulary().admitPackagesOf(order));

        assertThat(fresh.get().decode(fresh.get().encode(order), Order.class)).isEqualTo(order);
    }

    @Test
    void theSenderIsToldWhatCannotCrossAndWhatToDo() {
        assertThatThrownBy(() -> codec.encode(new Box(new NoRecord()))).hasMessageContaining("make it a record");
        assertThatThrownBy(() -> codec.encode(new Price(1)))
                .hasMessageContaining("add \"org.example.money\" to hustings.cluster.wire.packages");
        assertThatThrownBy(() -> codec.encode(new TreeSet<Long>(Comparator.reverseOrder())))
                .hasMessageContaining("comparator");
        assertThatThrownBy(() -> codec.encode(
                        Stream.iterate(new Box(0), Box::new).skip(600).findFirst()))
                .hasMessageContaining("nested more than 500 deep");
    }

    @Test
    @SuppressWarnings("JdkObsolete") // A LinkedList is a Deque that travels as a List.
    void theSenderRefusesAComponentThatWouldArriveAsAnotherType() {
        assertThatThrownBy(() -> codec.encode(new Moods(EnumSet.of(Mood.CALM))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("moods", "EnumSet", "declare it as Set");
        assertThatThrownBy(() -> codec.encode(new Tally(new EnumMap<>(Mood.class))))
                .hasMessageContaining("declare it as Map");
        assertThatThrownBy(() -> codec.encode(new Waiting(new LinkedList<>())))
                .hasMessageContaining("declare it as List");
    }

    @Test
    void aRefusedValueLeavesItsBatchIntact() {
        var encoder = new Encoder(codec.vocabulary(), 1000);
        encoder.append(Mood.CALM);
        assertThatThrownBy(() -> encoder.append(new Box(new byte[1000]))).hasMessageContaining("1,000 bytes");
        encoder.append(new Box(1));
        byte[] batch = encoder.finish();

        assertThat(Decoder.readAll(codec.vocabulary(), batch, 0, batch.length)).containsExactly(Mood.CALM, new Box(1));
    }

    @Test
    void aRecordsOwnChecksHoldForWhatArrives() {
        byte[] bytes = codec.encode(new Positive(1));
        bytes[bytes.length - 5] = 0;

        assertThatThrownBy(() -> codec.decode(resealed(bytes), Object.class)).hasMessageContaining("at least 1");
    }

    @Test
    void anotherVersionOfTheFormatOrOfARecordIsNamed() {
        byte[] bytes = codec.encode(1L);
        bytes[1] = 2;

        assertThatThrownBy(() -> codec.decode(bytes, Long.class)).hasMessageContaining("wire format 2");
        assertThatThrownBy(() -> codec.decode(naming(Box.class.getName()), Box.class))
                .hasMessageContaining("other components");
    }

    @Test
    void damageIsAlwaysCaughtByTheChecksumAndBehindItNeverThrowsAnythingElse() {
        byte[] whole = codec.encode(values().toList());
        var random = new Random(1);
        int refused = 0;
        for (int trial = 0; trial < 5000; trial++) {
            byte[] bytes = Arrays.copyOf(whole, trial % 4 == 0 ? 7 + random.nextInt(whole.length - 7) : whole.length);
            bytes[2 + random.nextInt(bytes.length - 6)] ^= (byte) (1 + random.nextInt(255));
            assertThatThrownBy(() -> codec.decode(bytes, Object.class)).isInstanceOf(MalformedException.class);
            try {
                codec.decode(resealed(bytes), Object.class);
            } catch (MalformedException expected) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(2500);
    }

    private static byte[] naming(String name) {
        var out = new Encoder(new Vocabulary(), 1000);
        out.count(Encoder.NEW_TYPE);
        out.text(name);
        out.number(0);
        return Envelope.seal(Envelope.withRoomFor(out.size()).put(out.finish()));
    }

    private static byte[] resealed(byte[] bytes) {
        return Envelope.seal(ByteBuffer.wrap(bytes.clone()).position(bytes.length - 4));
    }
}
