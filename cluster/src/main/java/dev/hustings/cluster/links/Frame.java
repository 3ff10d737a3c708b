package dev.hustings.cluster.links;

import static java.util.Objects.requireNonNull;

import dev.hustings.cluster.wire.Codec;
import dev.hustings.cluster.wire.Envelope;
import dev.hustings.cluster.wire.MalformedException;
import dev.hustings.cluster.wire.Vocabulary;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import org.apache.pekko.actor.Address;

/** What Artery carries for us, as a byte array. */
sealed interface Frame {
    byte[] toBytes();

    /** Reads a frame, or throws {@link MalformedException} if the bytes are none of this version. */
    static Frame parse(byte[] bytes) {
        ByteBuffer in = Envelope.open(bytes);
        return in.remaining() >= Data.HEADER && in.get() == Data.KIND
                ? Data.read(in, bytes)
                : Hello.CODEC.decode(bytes, Hello.class).checked();
    }

    /**
     * Introduces an incarnation. It is believed only if it echoes its receiver's current challenge, which changes with
     * each incarnation that is believed, so a late greeting from a dead one cannot displace its successor.
     *
     * @param from the sender's place among the members
     * @param echo the challenge that this answers, or 0 if it opens the exchange
     * @param knows the incarnation of the receiver that the sender believes in, or 0
     * @param life the sender's, if it says
     * @param knownLife the life of the incarnation that the sender believes in
     * @param rank see {@link Station#declareRank}
     */
    record Hello(
            String name,
            String protocol,
            List<String> members,
            int from,
            long incarnation,
            long challenge,
            long echo,
            long knows,
            Life life,
            Life knownLife,
            long rank)
            implements Frame {
        private static final Codec CODEC = new Codec(new Vocabulary());

        Roster roster() {
            return new Roster(
                    name,
                    protocol,
                    members.stream().map(member -> Addresses.parse(member, "")).toList());
        }

        Address sender() {
            return Addresses.parse(members.get(from), "");
        }

        @Override
        public byte[] toBytes() {
            return CODEC.encode(this);
        }

        private Hello checked() {
            try {
                Objects.checkIndex(from, roster().members().size());
                requireNonNull(protocol);
                requireNonNull(life);
                requireNonNull(knownLife);
                return this;
            } catch (RuntimeException e) {
                throw new MalformedException("it is a greeting that makes no sense: " + e.getMessage(), e);
            }
        }
    }

    /** A part of a batch. The last part knows how many messages the batch holds. */
    final class Piece {
        static final Piece NONE = new Piece(new byte[0], 0, 0, 0);

        final byte[] bytes;
        final int from;
        final int to;
        final int messages;

        Piece(byte[] bytes, int from, int to, int messages) {
            this.bytes = bytes;
            this.from = from;
            this.to = to;
            this.messages = messages;
        }

        int size() {
            return to - from;
        }
    }

    /**
     * Carries a piece, or nothing, and acknowledges the other direction.
     *
     * @param ack the next piece that the sender expects
     * @param gapInRound the round in which the sender saw that pieces were missing, or 0
     * @param round rises each time the sender goes back to send pieces again
     * @param floor the oldest piece that the sender still has
     * @param sequence the number of this piece, or of the next to be sent if this frame is empty
     */
    record Data(
            int from,
            long sender,
            long receiver,
            long ack,
            long gapInRound,
            long round,
            long floor,
            long sequence,
            Piece piece)
            implements Frame {
        /** No encoded value starts with this byte, which stands for null. */
        private static final byte KIND = 0;

        private static final int HEADER = 1 + 2 * Integer.BYTES + 7 * Long.BYTES;

        @Override
        public byte[] toBytes() {
            ByteBuffer out = Envelope.withRoomFor(HEADER + piece.size());
            out.put(KIND).putInt(from).putLong(sender).putLong(receiver);
            out.putLong(ack).putLong(gapInRound).putLong(round).putLong(floor).putLong(sequence);
            return Envelope.seal(out.putInt(piece.messages).put(piece.bytes, piece.from, piece.size()));
        }

        private static Data read(ByteBuffer in, byte[] bytes) {
            return new Data(
                    in.getInt(),
                    in.getLong(),
                    in.getLong(),
                    in.getLong(),
                    in.getLong(),
                    in.getLong(),
                    in.getLong(),
                    in.getLong(),
                    new Piece(bytes, in.position() + Integer.BYTES, in.limit(), in.getInt()));
        }
    }
}
