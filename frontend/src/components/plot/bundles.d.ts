declare module "plotly.js/dist/*.min.js" {
  import plotly from "plotly.js";
  export default plotly;
}
