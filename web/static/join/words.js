import { translator } from "../common/language.js";

/** @satisfies {import("../common/language.js").Words} */
export const words = {
  tagline: ["Shake your phone, meet someone new, win a prize.", "摇一摇，认识新朋友，赢取好礼。"],
  name: ["Your name", "你的姓名"],
  group: ["Team (optional)", "部门（选填）"],
  external_id: ["Staff number", "工号"],
  code: ["Personal code", "个人邀请码"],
  join: ["Join", "加入"],
  public: ["Your name will appear on the big screen.", "你的姓名会显示在大屏幕上。"],
  app: ["Join this event from the organiser's app.", "请从主办方的应用进入本活动。"],
};

export const t = translator(words);
