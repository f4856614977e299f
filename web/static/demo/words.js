import { translator } from "../common/language.js";

/** @satisfies {import("../common/language.js").Words} */
export const words = {
  title: ["Shakehall demo", "Shakehall 演示"],
  intro: [
    "You are a guest, among simulated ones. Press Start, tap to shake, meet someone and draw.",
    "你是来宾之一，其他人都是模拟的。点“开始”，摇一摇，认识新朋友，然后抽奖。",
  ],
  another: ["Play as another guest", "换一位来宾再玩"],
  phone: ["Your phone", "你的手机"],
  screen: ["The big screen", "现场大屏幕"],
  guest: ["Visitor {number}", "访客 {number}"],
};

export const t = translator(words);
