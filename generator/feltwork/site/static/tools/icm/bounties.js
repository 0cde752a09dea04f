// The fields for bounties, which the ICM tool and the push-or-fold tool share.

/** @param {Record<string, string>} values */
export const hasBounties = ({ bounties }) => Boolean(bounties.trim());

/** @type {import("../../parts/form.js").Field[]} */
export const bountyFields = [
  {
    name: "bounties",
    label: "Bounties",
    rows: 2,
    hint: "If any: the whole bounty on each head, in the order of the stacks, or one for all. For mystery bounties, those that are left.",
  },
  {
    name: "knockout",
    label: "A knockout pays",
    choices: { "": "The whole bounty", progressive: "Half (progressive)", mystery: "A mystery bounty" },
    when: hasBounties,
  },
];
