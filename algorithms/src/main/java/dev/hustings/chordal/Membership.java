package dev.hustings.chordal;

/**
 * What a processor learns from an election on a chordal ring.
 *
 * @param leader the id of its component's leader
 * @param members its component, by offset from itself
 */
public record Membership(long leader, Members members) {
    /** Whether dead links have cut some processors off from this one. */
    public boolean partitioned() {
        return !members.isEveryone();
    }
}
