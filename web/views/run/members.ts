import type { RunType } from "spirv-inspector";

/** A part of a type that is no struct, with the names that lead to it. */
export interface Member {
  path: string[];
  type: RunType;
  offset: number;
}

/** Types share their parts, so a few structs could hold more members than a page can. */
export const mostMembers = 1000;

export function membersOf(type: RunType): Member[] {
  const members: Member[] = [];
  let visits = 0;
  function visit(member: Member) {
    if (member.type.kind !== "struct") return void members.push(member);
    for (const { name, type, offset } of member.type.members) {
      if (members.length < mostMembers && visits++ < 100 * mostMembers)
        visit({ path: [...member.path, name], type, offset: member.offset + offset });
    }
  }
  visit({ path: [], type, offset: 0 });
  return members;
}
