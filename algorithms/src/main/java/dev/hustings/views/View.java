package dev.hustings.views;

import dev.hustings.input.Text;
import dev.hustings.layers.IntSet;
import java.util.Collections;
import java.util.List;

/**
 * A view of the group.
 *
 * @param members in order of position, at most one for each
 */
public record View(ViewId id, List<Member> members) {
    public View {
        members = List.copyOf(members);
    }

    /** The view that its first member names before any change. */
    static View initial(List<Member> members) {
        return new View(new ViewId(members.get(0), 0, 0), members);
    }

    public int size() {
        return members.size();
    }

    public boolean contains(Member member) {
        return indexOf(member) >= 0;
    }

    public IntSet positions() {
        return IntSet.of(members.stream().mapToInt(Member::position));
    }

    /** Negative if the view does not name this incarnation. */
    int indexOf(Member member) {
        return Collections.binarySearch(members, member);
    }

    /** The member at a position that is in the view. */
    Member at(int position) {
        int found = indexOf(Member.first(position));
        return members.get(found >= 0 ? found : -found - 1);
    }

    List<Member> membersAt(IntSet positions) {
        return members.stream()
                .filter(member -> positions.contains(member.position()))
                .toList();
    }

    @Override
    public String toString() {
        return id + " {" + Text.some(members, Member::toString) + "}";
    }
}
